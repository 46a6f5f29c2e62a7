"""Weighs the moves of a game for its review. Even a Pico has time to solve each position."""

from __future__ import annotations

from firmware.games.four.geometry import CELLS, INDEX
from firmware.games.four.node import ATTACKER, DEFENDER
from firmware.games.four.planner import Planner
from firmware.games.four.search import THREATS_ONLY
from firmware.games.rows_review import SURE
from firmware.model.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from firmware.games.rows import Rows
    from firmware.model.rules import Opponent

_MARGINS = (THREATS_ONLY, 8, 0)


class Analyst(Planner):
    score = got = better = 0
    _move = -1  # The last win's.

    def __init__(self, position: Rows, adviser: Opponent | None, deep: bool) -> None:
        super().__init__(Rng(0))

    def weigh(self, position: Rows, played: int, got: int, lines: int) -> Iterator[int]:
        self.score = self.got = got
        self.better = played
        if got < SURE and (yield from self._wins(position, position.turn)):
            self.score, self.better = SURE, self._move
        elif got < 0:
            for cell in self._rank(0)[::-1]:
                position.play(cell)
                lost = cell == played or (yield from self._wins(position, position.turn))
                position.take_back(cell)
                if not lost:
                    self.score, self.better = 0, cell
                    return

    def weigh_last(self, position: Rows, lines: int) -> Iterator[int]:
        self.score = 0
        for other in (0, 1):
            if not self.score and (yield from self._wins(position, position.turn ^ other)):
                self.score = -SURE if other else SURE

    def follow(self, position: Rows, winner: int, lines: int) -> Iterator[int]:
        while not position.result:
            if position.turn == winner:
                yield from self._wins(position, winner)
            else:
                own, theirs = _stones(position)
                yield from self.plan(own, theirs, "hard")
                self._move = _first(self.choices)
            position.play(self._move)

    def _wins(self, position: Rows, side: int) -> Generator[int, None, bool]:
        """Whether this side wins by force."""
        moving, search = position.turn == side, self._search
        if position.result:
            return bool(position.line) and not moving
        own, theirs = _stones(position)
        yield from self._read(own, theirs, False)
        if moving and not own:  # The empty board is a draw, which takes long to prove.
            return False
        own, theirs = self._attack.completions(ATTACKER), self._attack.completions(DEFENDER)
        self._move = _first(own or theirs)
        if own or theirs & theirs - 1:
            return bool(own) == moving
        for margin in _MARGINS:
            search.spent = 0
            yield from search.run(
                self._attack if moving else self._defence, self._move, margin, 1 << 29
            )
            if search.won or search.complete:
                break
        self._move = self._move if theirs else search.move
        return search.won


def _stones(position: Rows) -> tuple[int, int]:
    """Those of the side to move, and the other side's."""
    sets = [0, 0, 0]
    for cell in range(CELLS):
        sets[position.cells[cell]] |= 1 << cell
    return sets[1 + position.turn], sets[2 - position.turn]


def _first(cells: int) -> int:
    return INDEX[(cells & -cells) % 37] if cells else -1
