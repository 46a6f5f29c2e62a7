"""Puts the firmware on a CircuitPython board."""
