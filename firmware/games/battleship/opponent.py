"""The battleship opponent."""

from __future__ import annotations

from firmware.games.battleship.fleet import CELLS, SIZE, surroundings
from firmware.games.battleship.rules import HIT, SUNK
from firmware.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.rng import Rng


class BattleshipOpponent(Opponent):
    def __init__(self, rng: Rng) -> None:
        self._rng = rng

    def think(self, position: bytes, level: str) -> Iterator[int]:
        scores = [0] * CELLS
        for cell in range(CELLS):
            if position[cell] >= HIT:
                for near in surroundings(range(cell, cell + 1)):
                    diagonal = near % SIZE != cell % SIZE and near // SIZE != cell // SIZE
                    scores[near] += -10 if diagonal or position[cell] == SUNK else 1
                yield 50
        best = -100000
        for cell in range(CELLS):
            score = scores[cell] * 1000 + self._rng.below(1000)
            if not position[cell] and score > best:
                best, self.move = score, cell
            if cell % SIZE == 0:
                yield 110
