"""Screens that are loaded for the occasion, and whose memory is free again once they are left.

A board has no room for these beside a game. Open one with `Shell.show`; the rest of the
firmware never imports them.
"""
