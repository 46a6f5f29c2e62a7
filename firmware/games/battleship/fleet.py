"""Ships and where they may lie.

A fleet is one byte for each of LENGTHS: the ship's top left cell, plus UPRIGHT if it runs down.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.rng import Rng

SIZE = 10
CELLS = SIZE * SIZE
LENGTHS = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
DECKS = sum(LENGTHS)
UPRIGHT = CELLS
UNPLACED = 255
HIDDEN = b"\xfe" * len(LENGTHS)  # In place of a fleet that only another console knows.


def decks(place: int, length: int) -> range:
    """The cells of a ship; none if it would leave the sea."""
    cell = place % UPRIGHT
    step, along = (SIZE, cell // SIZE) if place >= UPRIGHT else (1, cell % SIZE)
    inside = place < 2 * UPRIGHT and along + length <= SIZE
    return range(cell, cell + step * length if inside else cell, step)


def surroundings(ship: range) -> list[int]:
    """A ship's cells and those that touch them."""
    first, last = ship[0], ship[-1]
    columns = range(max(first % SIZE - 1, 0), min(last % SIZE + 2, SIZE))
    rows = range(max(first // SIZE - 1, 0), min(last // SIZE + 2, SIZE))
    return [y * SIZE + x for y in rows for x in columns]


class Harbour:
    """A fleet that is being placed, largest ship first."""

    def __init__(self, places: bytes = b"") -> None:
        self.ships: list[range] = []
        self.places = bytearray(bytes((UNPLACED,)) * len(LENGTHS))
        self._blocked = bytearray(CELLS)
        for place in places.rstrip(bytes((UNPLACED,))):
            if not self.add(place):
                raise ValueError(f"ship {len(self.ships) + 1} touches another or leaves the sea")

    def complete(self) -> bool:
        return len(self.ships) == len(LENGTHS)

    def fits(self, place: int) -> bool:
        ship = decks(place, LENGTHS[len(self.ships)])
        for cell in ship:
            if self._blocked[cell]:
                return False
        return len(ship) > 0

    def add(self, place: int) -> bool:
        """Place the next ship, if it fits there."""
        if not self.fits(place):
            return False
        self.places[len(self.ships)] = place
        self.ships.append(decks(place, LENGTHS[len(self.ships)]))
        for cell in surroundings(self.ships[-1]):
            self._blocked[cell] = 1
        return True


def random_fleet(rng: Rng) -> bytes:
    # Placed largest first, a fleet always leaves room for its next ship.
    harbour = Harbour()
    while not harbour.complete():
        harbour.add(rng.below(2 * UPRIGHT))
    return bytes(harbour.places)
