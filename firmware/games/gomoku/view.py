"""Gomoku on the panel: a cursor that tells a taken cell, and that travels for the computer."""

from __future__ import annotations

from firmware.games.rows_view import RowsView
from firmware.memory.modules import load
from firmware.ui.colours import DIM, FIRST, FIRST_DARK, FIRST_PALE, GREY, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.gomoku.rules import Gomoku

_STEP_MS = 60


class GomokuView(RowsView):
    rules: Gomoku
    wraps = True

    def arrange(self) -> None:
        self._travelling = False
        layout = load("firmware.games.gomoku.layout")
        self._frame = layout.arrange(self)
        self._scans = layout.add_scans(self)

    def describe(self) -> None:
        for scan in self._scans:
            scan.stale = True
        self._frame.set(GREY if self.rules.result else FIRST_DARK + self.rules.turn)
        super().describe()

    def cursor_colour(self) -> int:
        if self.canvas.mono:
            return FIRST + self.rules.turn
        if self._travelling:
            return FIRST_PALE + self.rules.turn
        if self.marked(self.pointed()):
            return YELLOW if self.lit else DIM
        return super().cursor_colour()

    def press(self, button: int) -> int | None:
        return None if self._travelling else super().press(button)

    def click(self, x: int, y: int) -> int | None:
        return None if self._travelling else super().click(x, y)

    def aim(self, move: int) -> None:
        self.animate(self._travel(move))

    def _travel(self, move: int) -> Iterator[int]:
        """Across, and then up or down."""
        self._travelling = True
        cell, columns = self.pointed(), self.columns
        while cell != move:
            step = 1 if cell % columns != move % columns else columns
            ahead = move % columns > cell % columns if step == 1 else move > cell
            cell += step if ahead else -step
            self.point(cell)
            yield _STEP_MS
        yield 2 * _STEP_MS
        self._travelling = False
