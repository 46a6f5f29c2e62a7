"""Makers' own games on the desktop: starting, loading, reloading, testing and checking them."""
