"""What the console remembers when the power goes. docs/internals/saves.md describes the bytes."""
