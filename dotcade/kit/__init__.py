"""Makers' own games on the desktop: starting, loading, reloading and testing them."""
