"""A hint. It is in memory only from when it is asked for until the next move."""

from __future__ import annotations

from firmware.ui.colours import BLACK, GREEN, WHITE
from firmware.ui.grid import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.session import Session
    from firmware.shell.stage import Stage
    from firmware.ui.grid import Grid
    from firmware.views.view import View


class Hint:
    _grid: Grid | None = None  # That of the view's board, once there is a cell to mark.

    def __init__(self, stage: Stage, view: View) -> None:
        self._stage = stage
        self._view = view

    def think(self, session: Session) -> Iterator[int]:
        stage, view = self._stage, self._view
        for lines in session.hint():
            if not stage.notice:
                stage.tell("thinking", True)
            yield lines
        self.end()
        assert session.opponent
        view.sound.play("hint")
        view.suggest(session.opponent.move)
        self.show(session.opponent.move)

    def show(self, cell: int) -> None:
        """Mark this cell, or with -1 none."""
        self._cell = cell
        for grid in getattr(self._view, "grids", ())[:1]:
            self._grid = grid

    def draw(self) -> None:
        """Over what the view has just drawn. It blinks with the cursor."""
        grid, canvas = self._grid, self._stage.canvas
        if grid and canvas.changed:
            x, y = self._cell % grid.columns - grid.left, self._cell // grid.columns - grid.top
            if 0 <= x < grid.across and 0 <= y < grid.down:
                grid._drawn[y * grid.across + x] = UNKNOWN
                size, gap = grid.size, grid.gap
                x, y = grid.x + gap + x * (size + gap), grid.y + gap + y * (size + gap)
                ink = WHITE if canvas.mono else GREEN  # There, green is chequered like an X.
                canvas.fill(x, y, size, size, ink if self._view.lit else BLACK)

    def end(self) -> None:
        if self._grid:
            self._grid.touch_changed()
        if self._stage.notice == "thinking":
            self._stage.tell(None)
