"""What the console remembers when the power goes. docs/formats.md describes the bytes."""
