"""A game for the long evening to add."""
