"""Writes the console as a static site, and serves it."""
