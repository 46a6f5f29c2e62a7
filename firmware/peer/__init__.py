"""Playing another console over a line. See docs/internals/link-protocol.md."""
