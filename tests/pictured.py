"""Gomoku positions, written as pictures."""

from firmware.games.gomoku.rules import Gomoku
from firmware.games.rows_position import arrange


def position(rows, turn=0, rule="freestyle"):
    """A picture in the top left corner. Gives the game, and the cells marked with a star."""
    marks = "".join(row.ljust(20, ".") for row in rows.split()).ljust(400, ".")
    game = Gomoku(rule=rule)
    arrange(game, bytes({"X": 1, "O": 2}.get(mark, 0) for mark in marks), turn)
    return game, {cell for cell, mark in enumerate(marks) if mark == "*"}
