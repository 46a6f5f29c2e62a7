"""Scores each cell by the five-cell windows through it, kept up to date stone by stone."""

from __future__ import annotations

from array import array

from firmware.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows
    from firmware.rng import Rng

WORTH = (0, 2, 12, 150, 4000, 0)  # Of a window with this many stones of one side alone.


class GomokuOpponent(Opponent):
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._size = (0, 0)

    def think(self, position: Rows, level: str) -> Iterator[int]:
        width, height, cells = position.width, position.height, position.cells
        if self._size != (width, height):
            self._size = (width, height)
            self._cells = bytearray(len(cells))
            self._worth = [array("i", bytes(4 * len(cells))) for _ in range(2)]
        for cell in range(len(cells)):
            if cells[cell] != self._cells[cell]:
                self._score(cell, -1)
                self._cells[cell] = cells[cell]
                self._score(cell, 1)
                yield 1300
            elif cell % 64 == 0:
                yield 200
        own, other = self._worth[position.turn], self._worth[position.turn ^ 1]
        best = -1000
        for cell in range(len(cells)):
            if not cells[cell]:
                score = 10**8 if own[cell] >= WORTH[4] else own[cell] * 5 + other[cell] * 4
                if 2 * WORTH[3] <= own[cell] < WORTH[4]:
                    score += 1000
                score -= abs(cell % width - width // 2) + abs(cell // width - height // 2)
                if score > best:
                    best, self.move = score, cell
            if cell % 64 == 0:
                yield 500

    def _score(self, cell: int, sign: int) -> None:
        width, height = self._size
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            step = dy * width + dx
            for back in range(5):
                x, y = cell % width - back * dx, cell // width - back * dy
                if 0 <= x < width - 4 * dx and 0 <= y < height and 0 <= y + 4 * dy < height:
                    window = range(y * width + x, y * width + x + 5 * step, step)
                    stones = [self._cells[at] for at in window]
                    for side in (0, 1):
                        if 2 - side not in stones:
                            for at in window:
                                self._worth[side][at] += sign * WORTH[stones.count(side + 1)]
