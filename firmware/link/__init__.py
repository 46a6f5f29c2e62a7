"""The board's end of the link, loaded only while a host is calling. Runs on the board.

A game is measured with wire, server and live in memory, so those three hold as little as they can.
"""
