"""Gomoku on the panel: the whole board where it fits, and a window on it where that helps."""

from __future__ import annotations

from firmware.games.rows_view import RowsView
from firmware.ui.canvas import Canvas, Frame, Part
from firmware.ui.colours import (
    BLACK,
    CELL,
    DIM,
    FIRST,
    FIRST_DARK,
    FIRST_PALE,
    GREY,
    ORANGE,
    SECOND,
    SECOND_PALE,
    WHITE,
    YELLOW,
)
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from firmware.ui.shapes import dot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.ui.grid import Grid

_TILES = (CELL, FIRST, SECOND, (FIRST, WHITE, dot), (SECOND, WHITE, dot), WHITE, WHITE)
_DOTS = (BLACK, FIRST, SECOND, FIRST_PALE, SECOND_PALE, WHITE, WHITE)
_STEP_MS = 60


class GomokuView(RowsView):
    wraps = True

    def arrange(self) -> None:
        canvas = self.canvas
        width, height = canvas.width, canvas.height
        self._travelling = False
        last = self.match.last_move()
        if last is not None:  # A window on the middle might show none of an opened game's stones.
            self.cursor = last % self.columns, last // self.columns
        pitch = min((width - 3) // self.columns, (height - 3) // self.rows, 6)
        self._border: Frame | ScrollBars
        if pitch >= 3 and not canvas.wide:
            self._add_framed(self.add_grid(_TILES, pitch - 1, 1), 0, height, self.parts)
        elif canvas.wide:
            shown = (height - 1) // 3
            self.parts.append(
                self.add_grid(_TILES, 2, 1, (shown, shown)).centre(0, 0, height, height)
            )
            self._add_overview(height, self.side_parts)
        elif width >= self.columns + 2 and height >= self.rows + 2 + PITCH:
            self._add_overview(0, self.parts)
        else:
            grid = self._add_dots((width - 1, height - 1))
            self._border = ScrollBars(canvas, grid)
            self.parts += [grid, self._border]

    def _add_dots(self, window: tuple[int, int] | None = None) -> Grid:
        grid = self.add_grid(_DOTS, 1, 0, window)
        grid.crosshair = CELL
        return grid

    def _add_overview(self, left: int, parts: list[Part]) -> None:
        canvas = self.canvas
        self._add_framed(self._add_dots(), left, canvas.height - PITCH, parts)
        self.label = Label(canvas, left, canvas.height - PITCH, canvas.width - left)
        parts.append(self.label)

    def _add_framed(self, grid: Grid, left: int, height: int, parts: list[Part]) -> None:
        grid.centre(left, 0, self.canvas.width - left, height)
        self._border = Frame(self.canvas, grid.x - 1, grid.y - 1, grid.width + 2, grid.height + 2)
        parts += [grid, self._border]

    def describe(self) -> None:
        self._border.set(GREY if self.rules.result else FIRST_DARK + self.rules.turn)
        super().describe()

    def cursor_colour(self) -> int:
        if self._travelling:
            return FIRST_PALE + self.rules.turn
        if self.marked(self.pointed()):
            return YELLOW if self.lit else ORANGE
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


class ScrollBars(Part):
    """Below and beside a grid of single LEDs, showing which part of the board is in view."""

    def __init__(self, canvas: Canvas, grid: Grid) -> None:
        self._canvas = canvas
        self._grid = grid
        self._colour = BLACK
        self._corner = -1

    def set(self, colour: int) -> None:
        self._colour = colour
        self.stale = True

    def draw(self, ms: int) -> None:
        grid = self._grid
        corner = grid.top * grid.columns + grid.left
        if self.stale or corner != self._corner:
            self.stale, self._corner = False, corner
            fill, across, down = self._canvas.fill, grid.across, grid.down
            fill(0, down, across + 1, 1, DIM)
            fill(across, 0, 1, down, DIM)
            fill(grid.left, down, max(2 * across - grid.columns, 1), 1, self._colour)
            fill(across, grid.top, 1, max(2 * down - grid.rows, 1), self._colour)
