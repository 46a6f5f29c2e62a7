"""What the views of four-in-a-row and gomoku share: stones, the last move, the winning line."""

from __future__ import annotations

from firmware.views.board_view import BoardView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows

# Looks come in pairs, X then O. These are added to a stone to give its other two.
LAST, SHINING = 2, 4


class RowsView(BoardView):
    rules: Rows
    illegal = "taken"

    def lay_out(self) -> None:
        self.columns, self.rows = self.rules.width, self.rules.height
        self.cursor = self.columns // 2, self.rows // 2
        self._last: int | None = None
        super().lay_out()

    def look(self, cell: int) -> int:
        return self.rules.cells[cell]

    def refresh(self) -> None:
        self.cells[:] = self.rules.cells
        self._last = self.match.last_move()
        if self._last is not None:
            self.cells[self._last] += LAST
            if self.caption or self.rules.result:
                self.point(self._last)
        for grid in self.grids:
            grid.touch_changed()
        self.describe()

    def played(self, move: int) -> None:
        self.sound.play("answer" if self.match.movers[-1] else "place")
        self.animate(self._land(move))
        if self._last is not None:
            self.set(self._last, self.look(self._last))
        self._last = move
        self.set(move, self.look(move) + SHINING)
        self.describe()
        self.point(move)

    def blink(self) -> None:
        for cell in self.rules.line:
            self.set(cell, self.look(cell) + SHINING * (self.lit or self.canvas.mono))
        last = self._last
        if last is not None and self.cells[last] <= 2 + LAST and not self.rules.line:
            # Under the cursor it needs no mark, and shows the more plainly whose it is.
            look = self.look(last) + LAST * (last != self.pointed())
            if look != self.cells[last]:
                self.set(last, look)
        super().blink()

    def _land(self, move: int) -> Iterator[int]:
        yield 120
        if not self.rules.line:
            self.set(move, self.look(move) + LAST * (move != self.pointed()))
