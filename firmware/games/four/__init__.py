"""Four-in-a-row."""
