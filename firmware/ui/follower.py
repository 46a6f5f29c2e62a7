"""Keeps the action in view on a board with no cursor: the new mark nearest to the last one.

A mark that is the only one of its kind, such as a snake's apple, gets a beacon.
"""

from __future__ import annotations

from firmware.ui.canvas import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.border import Border
    from firmware.ui.grid import Grid


class Follower(Part):
    def __init__(self, grid: Grid, cells: bytearray, looks: int, border: Border) -> None:
        self._grid = grid
        self._cells = cells
        self._looks = looks
        self._border = border
        self._seen = bytearray(len(cells))
        self._focus = 0

    def draw(self, ms: int) -> None:
        cells, seen, columns = self._cells, self._seen, self._grid.columns
        if cells == seen:
            return
        x, y = self._focus % columns, self._focus // columns
        nearest = len(cells)
        counts, places = [0] * self._looks, [0] * self._looks
        for cell in range(len(cells)):
            look = cells[cell]
            if look:
                counts[look] += 1
                places[look] = cell
                if look != seen[cell]:
                    far = abs(cell % columns - x) + abs(cell // columns - y)
                    if far < nearest:
                        nearest, self._focus = far, cell
        seen[:] = cells
        self._grid.show(self._focus)
        self._border.alerts = [places[look] for look in range(self._looks) if counts[look] == 1]
        self._border.stale = True
