"""The four-in-a-row opponent."""

from __future__ import annotations

from firmware.games.four.geometry import CELLS, IMAGES, SYMMETRIES, dead_cells, turned
from firmware.games.four.planner import Planner
from firmware.model.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows
    from firmware.model.rng import Rng


class FourOpponent(Opponent):
    """Plans on the position's standard form, and turns the answer back to fit the real board.

    The standard form gives dead cells to both sides and is the least of the eight symmetries.
    Positions that share it get the same choices, which keeps the book and the proof small.
    """

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._planner = Planner(rng)

    def think(self, position: Rows, level: str) -> Iterator[int]:
        own = theirs = 0
        for cell, stone in enumerate(position.cells):
            if stone == position.turn + 1:
                own |= 1 << cell
            elif stone:
                theirs |= 1 << cell
        empty = [cell for cell in range(CELLS) if not position.cells[cell]]
        dead = dead_cells(own, theirs)
        yield 350
        forms = []
        for symmetry in range(SYMMETRIES):
            forms.append((turned(own | dead, symmetry), turned(theirs | dead, symmetry)))
            yield 20 + 6 * (CELLS - len(empty))
        standard = min(forms)
        images = [IMAGES[at] for at in range(SYMMETRIES) if forms[at] == standard]
        image = images[self._rng.below(len(images))]

        planner = self._planner
        known = 0
        for lines in planner.plan(standard[0], standard[1], level):
            if planner.choices != known:
                known = planner.choices
                self._pick(empty, image)
            yield lines
        self._pick(empty, image)

    def _pick(self, empty: list[int], image: bytearray) -> None:
        choices = self._planner.choices
        cells = [cell for cell in empty if choices >> image[cell] & 1] or empty
        self.move = cells[self._rng.below(len(cells))]
