"""What tree.py knows of the positions that it has met."""

from __future__ import annotations

from firmware.games.gomoku.chart import ROW
from firmware.games.gomoku.tables import POINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.games.rows import Rows

UPPER, LOWER, EXACT = 1, 2, 3  # Which bounds a value is.
_PRIME = (1 << 61) - 1
_FOREVER = 1 << 20  # A depth.
GENERATION = 40_000  # Positions: about two thoughts of `master`.


def _scrambled(number: int) -> int:
    return (number + 1_000_003) ** 11 % _PRIME


# By the point. With the chart's 30 bits, two positions would share a key in every third thought.
KEYS = [_scrambled(point) for point in range(POINTS)]


def key_of(position: Rows) -> int:
    """That of its stones' points, and of what stays the same from move to move."""
    width, first = position.width, (len(position.cells) - position.free + position.turn) % 2
    key = _scrambled(POINTS + ((width * ROW + position.height) * 4 + position.exact) * 2 + first)
    for cell, stone in enumerate(position.cells):
        key ^= stone and KEYS[cell // width * ROW + cell % width * 2 + stone - 1]
    return key


class Position:
    """Its values are for the side to move. Most are only ever judged, so the rest has defaults."""

    block = -1  # The point that a four forces. Such a position has nothing else.
    guess = threat = 0  # The judge's.
    has_fours = False  # That promise a win, and have not been tried.
    moves: Sequence[int] = ()  # As the judge ranks them.
    complete = False  # Whether they include every move that could hold.
    value = bounds = depth = 0  # Of the last search.
    best = -1
    settled = False

    def __init__(self, key: int) -> None:
        self.key = key

    def settle(self, value: int) -> None:
        """No search could tell more."""
        self.guess = self.value = value
        self.bounds, self.depth, self.settled = EXACT, _FOREVER, True


class Positions:
    """Forgets those that were not asked for while a GENERATION of others were."""

    def __init__(self) -> None:
        self._young: dict[int, Position] = {}
        self._old: dict[int, Position] = {}

    def get(self, key: int) -> Position | None:
        return self._young.get(key) or (self.add(self._old[key]) if key in self._old else None)

    def add(self, position: Position) -> Position:
        if len(self._young) >= GENERATION:
            self._old, self._young = self._young, {}
        self._young[position.key] = position
        return position
