"""Opponents as programs on standard input and output, and matches between such programs."""
