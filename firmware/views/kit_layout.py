"""Fits a maker's board to the panel: its cells as large as they can be, and its looks apart."""

from __future__ import annotations

from firmware.ui.font import PITCH
from firmware.ui.grid import LARGEST_CELL
from firmware.views.layout import Layout
from firmware.views.looks import told_apart, with_marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.ui.grid import Grid, Look

_LEAST_SHAPED = 3  # A smaller cell shows no shape.


class KitLayout(Layout):
    marks = False  # Whether the grid needs looks for a picked piece and its targets.

    def arrange(self, looks: Sequence[Look]) -> None:
        """A wide board takes the status's half too, if that makes its cells half as large again."""
        canvas = self.canvas
        self._shaped = not all(isinstance(look, int) for look in looks)
        least = (3 * self._pitch(canvas.side, canvas.height) + 1) // 2 or 1
        if canvas.wide and least <= min(self._pitch(canvas.width, canvas.height), LARGEST_CELL):
            self.wide = False
            low = canvas.height - PITCH
            as_large = self._pitch(canvas.width, low) == self._pitch(canvas.width, canvas.height)
            self.fit(looks, canvas.width, low if as_large else canvas.height)
        else:
            super().arrange(looks)

    def _pitch(self, width: int, height: int) -> int:
        return min(width // self.view.columns, height // self.view.rows)

    def cell_in(self, width: int, height: int) -> tuple[int, int]:
        """Small cells do without the lines between them, if they gain more than that line."""
        size, gap = super().cell_in(width, height)
        pitch = self._pitch(width, height)
        if size < _LEAST_SHAPED and (pitch > size + gap or self._shaped):
            return pitch, 0
        return size, gap

    def add_grid(
        self, looks: Sequence[Look], size: int, gap: int = 0, window: tuple[int, int] | None = None
    ) -> Grid:
        canvas = self.canvas
        if self.marks:
            looks = with_marks(looks, canvas.mono or size < _LEAST_SHAPED)
        # A generator, which runs at the first drawing, where a board's stack has room.
        apart: Any = looks if canvas.mono else told_apart(looks, size, canvas.palette)
        self.view.grids.append(self.grid_of(self.view.cells, apart, size, gap, window))
        return self.view.grids[-1]
