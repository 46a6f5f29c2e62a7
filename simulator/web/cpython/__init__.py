"""As much of CPython as dotcade/files needs, so that the page reads files with the same parsers."""
