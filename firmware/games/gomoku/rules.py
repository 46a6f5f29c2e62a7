"""Five in a line, under one of three rules."""

from __future__ import annotations

from firmware.games.rows import O, Rows, X
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load

SMALLEST = 5
SIZE = 20
SIZES = ("20", "15", "19")  # Those that the menu offers.
FREESTYLE, STANDARD, RENJU = RULES = ("freestyle", "standard", "renju")


class Gomoku(Rows):
    """The board is a square of this `size`, unless the setup gives a width and a height.

    After those it may give a position to start from, which `rows_position.place` reads.

    Freestyle lets five or more win, and standard exactly five. In renju the first player needs
    exactly five, and may not make an overline, two fours or two threes.
    """

    def __init__(self, setup: bytes = b"", size: str = "20", rule: str = FREESTYLE) -> None:
        sides = setup[:2] or (int(size), int(size))
        if len(sides) != 2 or min(sides) < SMALLEST or max(sides) > SIZE:
            raise ValueError(f"each side of the board is {SMALLEST} to {SIZE} cells")
        super().__init__(sides[0], sides[1], 5)
        self.rule = rule
        self.exact = (0, X | O, X)[RULES.index(rule)]  # Refuses any other.
        if rule == RENJU:
            self._renju = load("firmware.games.gomoku.renju", GAME)
        if setup[2:]:
            load("firmware.games.rows_position").place(self, setup)

    def forbidden(self, cell: int) -> str | None:
        """Why the first player could not take this cell of the board, if renju is the reason."""
        return self._renju.foul(self, cell) if self.rule == RENJU and not self.cells[cell] else None

    def refusal(self, move: int) -> str | None:
        return None if self.turn or not super().legal(move) else self.forbidden(move)

    def legal(self, move: int) -> bool:
        return super().legal(move) and not (self.turn == 0 and self.forbidden(move))

    def _stuck(self) -> bool:
        """With only forbidden cells left, the game is drawn as if the board were full."""
        return not self.free or (self.rule == RENJU and not self.turn and self._renju.stuck(self))
