"""Chooses a move: a forced win if the search finds one, or else the best that allows none."""

from __future__ import annotations

from firmware.games.four import book
from firmware.games.four.geometry import CELLS, LINES
from firmware.games.four.node import ATTACKER, CELL_MASK, DEFENDER, WORTH_SHIFT, Node
from firmware.games.four.search import FORKS_ONLY, THREATS_ONLY, Search
from firmware.model.rules import SLICE_LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.rng import Rng

_EVER_WIDER = (THREATS_ONLY, 12, 8, 4, 0)
# The margins of each level's searches, the lines that it may spend, and its whim in ranking moves.
LEVELS = {
    "easy": ((), 0, 30),
    "normal": ((FORKS_ONLY,), 100_000, 24),
    "hard": (_EVER_WIDER, 1_190_000, 0),
    "max": (_EVER_WIDER, 1 << 29, 0),
}
# How often in 100 easy overlooks a line that the other side has entered.
_OVERLOOKS_STRAIGHT, _OVERLOOKS_DIAGONAL = 15, 45
_STRAIGHT_LINES = 20


class Planner:
    """Hard and max never touch the Rng here, so their `choices` follow from the position alone."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._search = Search()
        self._attack = Node()  # The position with this side as the attacker,
        self._defence = Node()  # and with this side as the defender.
        self._defence.side = DEFENDER
        self.choices = 0

    def plan(self, own: int, theirs: int, level: str) -> Iterator[int]:
        """Keep in `choices` the best cells so far. It stays 0 only if no free cell matters."""
        margins, limit, whim = LEVELS[level]
        attack, defence, search = self._attack, self._defence, self._search
        self.choices = search.spent = 0
        if not whim and bin(own | theirs).count("1") <= book.MOST_STONES:
            self.choices = book.look_up(own, theirs)
            yield SLICE_LINES  # Reading a file is slow.
            if self.choices:
                return
        yield from self._read(own, theirs, level == "easy")
        self.choices = attack.completions(ATTACKER) or attack.completions(DEFENDER)
        if self.choices or not attack.free:
            return
        ranked = self._rank(whim)
        yield 400
        cell = likeliest = ranked.pop()
        survived = 0  # How many of the margins this cell has withstood.
        may_win, attack_limit = True, limit // 5 * 3  # The rest is kept for not losing.
        for stage, margin in enumerate(margins):
            if may_win:
                yield from search.run(attack, -1, margin, attack_limit)
                if search.won:
                    self.choices = 1 << search.move
                    return
                may_win = not search.complete and search.spent < attack_limit
            while survived <= stage and search.spent < limit:
                yield from search.run(defence, cell, margins[survived], limit)
                if not search.won:
                    survived = len(margins) if search.complete else survived + 1
                elif ranked:
                    cell, survived = ranked.pop(), 0
                else:
                    # All is lost: keep the move that held out longest, or else the likeliest.
                    self.choices = self.choices or 1 << likeliest
                    return
            self.choices = 1 << cell
        self.choices = 1 << cell

    def _read(self, own: int, theirs: int, careless: bool) -> Iterator[int]:
        attack, defence = self._attack, self._defence
        attack.clear(own, theirs)
        defence.clear(theirs, own)
        yield 400
        for line in range(len(LINES)):
            defence.add_line(line, theirs, own)
            risk = _OVERLOOKS_STRAIGHT if line < _STRAIGHT_LINES else _OVERLOOKS_DIAGONAL
            unseen = careless and self._rng.below(100) < risk
            # An overlooked line seems blocked already.
            attack.add_line(line, own | theirs if unseen else own, theirs)
            if line % 7 == 6:
                yield 700

    def _rank(self, whim: int) -> list[int]:
        """The free cells, best last."""
        attack = self._attack
        keys = []
        for cell in range(CELLS):
            if attack.free >> cell & 1:
                bonus = self._rng.below(whim) if whim else 0
                keys.append(attack.keys[cell] + (bonus << WORTH_SHIFT))
        keys.sort()
        return [key & CELL_MASK for key in keys]
