"""What a careful player reads from the marks on a sea.

A chart has a border, so that the cells around any ship are fixed offsets from its first deck.
"""

from __future__ import annotations

from firmware.games.battleship.fleet import CELLS, LENGTHS, SIZE
from firmware.games.battleship.rules import HIT, SUNK, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

WIDTH = SIZE + 2
AREA = WIDTH * WIDTH
SPOTS = bytes([(cell // SIZE + 1) * WIDTH + cell % SIZE + 1 for cell in range(CELLS)])

WATER, OPEN, WOUND, WRECK = range(4)  # WATER is known to be empty; OPEN may hide a deck.
_SIDES = (-WIDTH, -1, 1, WIDTH)
_CORNERS = (-WIDTH - 1, -WIDTH + 1, WIDTH - 1, WIDTH + 1)
_AROUND = _SIDES + _CORNERS


class Chart:
    def __init__(self) -> None:
        self.spots = bytearray(AREA)
        self.afloat = bytearray(LENGTHS[0] + 1)  # Ships, by their length.

    def read(self, marks: bytes) -> Iterator[int]:
        """Marks that no fleet could give are read as well as they can be."""
        spots = self.spots
        for cell in range(CELLS):
            mark = marks[cell]
            spots[SPOTS[cell]] = OPEN if mark == UNKNOWN else mark if mark >= HIT else WATER
        for length in range(len(self.afloat)):
            self.afloat[length] = LENGTHS.count(length)
        lines = 500
        for cell in range(CELLS):
            if marks[cell] >= HIT:
                spot = SPOTS[cell]
                for offset in _AROUND if marks[cell] == SUNK else _CORNERS:
                    if spots[spot + offset] == OPEN:
                        spots[spot + offset] = WATER
                if marks[cell] == SUNK and spots[spot - 1] != WRECK != spots[spot - WIDTH]:
                    self._strike_off(spot)
                lines += 40
                if lines > 800:
                    yield lines
                    lines = 0
        yield lines + 200

    def beside_wound(self, spot: int) -> bool:
        spots = self.spots
        return (
            spots[spot - 1] == WOUND
            or spots[spot + 1] == WOUND
            or spots[spot - WIDTH] == WOUND
            or spots[spot + WIDTH] == WOUND
        )

    def _strike_off(self, bow: int) -> None:
        step = 1 if self.spots[bow + 1] == WRECK else WIDTH
        length = 1
        while self.spots[bow + length * step] == WRECK:
            length += 1
        if length < len(self.afloat) and self.afloat[length]:
            self.afloat[length] -= 1
