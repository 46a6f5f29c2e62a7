"""Four-in-a-row on the panel."""

from __future__ import annotations

from firmware.games.rows_view import RowsView
from firmware.memory.modules import load
from firmware.ui.colours import FIRST, WHITE


class FourView(RowsView):
    def arrange(self) -> None:
        load("firmware.games.four.layout").arrange(self)

    def cursor_colour(self) -> int:
        """Also says whose turn it is, which a small panel has no room to write."""
        return WHITE if self.lit and not self.canvas.mono else FIRST + self.rules.turn
