"""The hardware contracts on pygame-ce, and headless. Desktop only."""
