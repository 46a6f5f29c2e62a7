"""Runs a program of one's own, which is written on the HAL, in place of the console."""
