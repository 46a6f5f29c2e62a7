"""Four-in-a-row on the panel."""

from __future__ import annotations

from firmware.games.rows_view import RowsView
from firmware.ui.colours import (
    BLACK,
    CELL,
    FIRST,
    FIRST_DARK,
    FIRST_PALE,
    SECOND,
    SECOND_DARK,
    SECOND_PALE,
    WHITE,
)
from firmware.ui.shapes import block, cross, ring


class FourView(RowsView):
    def arrange(self) -> None:
        # A cross and a ring need more than the two LEDs that the smallest panels give a cell.
        small = min(self.canvas.width, self.canvas.height) < 21
        x, o = (block, block) if small else (cross, ring)
        self.looks = (
            CELL,
            (BLACK, FIRST, x),
            (BLACK, SECOND, o),
            (FIRST_DARK, FIRST if small else FIRST_PALE, x),
            (SECOND_DARK, SECOND if small else SECOND_PALE, o),
            (FIRST, WHITE, x),
            (SECOND, WHITE, o),
        )
        super().arrange()

    def cursor_colour(self) -> int:
        """Also says whose turn it is, which a small panel has no room to write."""
        return WHITE if self.lit else FIRST + self.rules.turn
