"""The four-in-a-row opponent."""

from __future__ import annotations

from firmware.games.four.rules import SIZE
from firmware.games.rows import DIRECTIONS
from firmware.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows
    from firmware.rng import Rng

OWN = (2, 8, 60, 100000)
THEIRS = (0, 8, 100, 10000)


class FourOpponent(Opponent):
    def __init__(self, rng: Rng) -> None:
        self._rng = rng

    def think(self, position: Rows, level: str) -> Iterator[int]:
        cells, own = position.cells, position.turn + 1
        scores = [0] * len(cells)
        for start in range(len(cells)):
            for dx, dy in DIRECTIONS:
                if start % SIZE + 3 * dx < SIZE and 0 <= start // SIZE + 3 * dy < SIZE:
                    line = [start + at * (dy * SIZE + dx) for at in range(4)]
                    stones = [cells[cell] for cell in line]
                    mine, theirs = stones.count(own), stones.count(3 - own)
                    if not mine or not theirs:
                        for cell in line:
                            scores[cell] += THEIRS[theirs] if theirs else OWN[mine]
            yield 60
        best = -1
        for cell in range(len(cells)):
            score = scores[cell] * 4 + self._rng.below(4)
            if not cells[cell] and score > best:
                best, self.move = score, cell
