"""The screens. Each module sets `SCREEN` to its class, which the router loads for the occasion.

A board has no room for them all beside a game, so a screen's memory is free again once it is left.
"""
