"""Marks the points that renju forbids. No other rule loads this."""

from __future__ import annotations

from firmware.games.rows import DIRECTIONS, X
from firmware.ui.canvas import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.views.board_view import BoardView

_FORBIDDEN_LOOK = 7  # After the looks that RowsView uses.
_FEWEST_STONES = 4  # In line with a point, for any foul.
_STEPS_A_FRAME = 4  # Of up to 400 lines each, since the whole board would stall a frame.


class Marks(Part):
    """Draws nothing itself: once it is `stale`, it sets the view's looks over a few frames."""

    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._steps: Iterator[None] | None = None

    def draw(self, ms: int) -> None:
        if self.stale:
            self.stale, self._steps = False, self._scan()
        if self._steps:
            try:
                for _ in range(_STEPS_A_FRAME):
                    next(self._steps)
            except StopIteration:
                self._steps = None

    def _scan(self) -> Iterator[None]:
        view = self._view
        rules, width = view.rules, view.columns
        near = bytearray(len(view.cells))  # How many of the first player's stones are in line.
        for cell in range(len(near)):
            if rules.cells[cell] == X:
                for dx, dy in DIRECTIONS:
                    for step in range(-4, 5):
                        x, y = cell % width + step * dx, cell // width + step * dy
                        if 0 <= x < width and 0 <= y < view.rows:
                            near[y * width + x] += 1
                yield None
        for cell in range(len(near)):
            if not rules.cells[cell] and (near[cell] >= _FEWEST_STONES or view.cells[cell]):
                look = _FORBIDDEN_LOOK if not rules.result and rules.forbidden(cell) else 0
                if look != view.cells[cell]:
                    view.set(cell, look)
                yield None
