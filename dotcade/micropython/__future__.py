"""MicroPython ignores annotations already."""

annotations = None
