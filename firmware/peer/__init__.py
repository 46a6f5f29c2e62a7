"""Playing another console over a line. docs/linking.md describes the protocol."""
