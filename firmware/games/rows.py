"""The rules that four-in-a-row and gomoku share: get `need` stones in a line."""

from __future__ import annotations

from firmware.memory.pieces import Numbers
from firmware.model.rules import DRAW, RESULTS, Rules

EMPTY, X, O = range(3)  # noqa: E741 (the stones' own names)
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class Rows(Rules):
    """A move is a cell, `y * width + x`. The stone of the side to move is `turn + 1`."""

    exact = 0  # The stones, of X and O, for which a line longer than `need` does not win.

    def __init__(self, width: int, height: int, need: int) -> None:
        self.width = width
        self.height = height
        self.need = need
        self.cells = bytearray(width * height)
        self.free = width * height
        self.moves = Numbers()
        self.line: list[int] = []  # The cells that won.

    def legal(self, move: int) -> bool:
        return self.result is None and 0 <= move < len(self.cells) and not self.cells[move]

    def play(self, move: int) -> None:
        self.moves.append(move)
        self.cells[move] = self.turn + 1
        self.free -= 1
        self.line = self._lines(move)
        self.turn ^= 1
        if self.line:
            self.result = RESULTS[self.turn ^ 1]
        elif self._stuck():
            self.result = DRAW

    def take_back(self, move: int) -> bool:
        self.cells[self.moves.pop()] = EMPTY
        self.free += 1
        self.line = []
        self.result = None
        self.turn ^= 1
        return True

    def score(self) -> int | None:
        """The moves that the winner needed, if any."""
        return (len(self.moves) + 1) // 2 or None

    def _stuck(self) -> bool:
        """Whether the side to move has no move."""
        return not self.free

    def _lines(self, cell: int) -> list[int]:
        """The cells of every winning run through this one."""
        cells, width, height = self.cells, self.width, self.height
        stone = cells[cell]
        found: list[int] = []
        for dx, dy in DIRECTIONS:
            run = []
            for sign in (1, -1):
                x, y = cell % width + sign * dx, cell // width + sign * dy
                while 0 <= x < width and 0 <= y < height and cells[y * width + x] == stone:
                    run.append(y * width + x)
                    x += sign * dx
                    y += sign * dy
            if len(run) + 1 == self.need or (len(run) >= self.need and not self.exact & stone):
                found += run
        return found + [cell] if found else found
