"""Fits gomoku to a panel: the whole board where it fits, and a window on it where that helps."""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Frame, Part
from firmware.ui.colours import (
    BLACK,
    CELL,
    DIM,
    FIRST,
    FIRST_PALE,
    GREY,
    SECOND,
    SECOND_PALE,
    WHITE,
)
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from firmware.ui.shapes import cross, dot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from firmware.board_view import BoardView
    from firmware.ui.grid import Grid, Look

    Border: TypeAlias = "Frame | ScrollBars"

# The looks: empty, then each side's stone, last stone and shining stone, then a forbidden point.
_STONES = (FIRST, SECOND, (FIRST, WHITE, dot), (SECOND, WHITE, dot), WHITE, WHITE)
_DOTS = (BLACK, FIRST, SECOND, FIRST_PALE, SECOND_PALE, WHITE, WHITE, GREY)


def arrange(view: BoardView) -> Border:
    """Add the view's parts, and give the one whose colour says whose turn it is."""
    canvas = view.canvas
    width, height = canvas.width, canvas.height
    pitch = min((width - 3) // view.columns, (height - 3) // view.rows, 6)
    if canvas.wide:
        shown = (height - 1) // 3
        view.parts.append(_tiles(view, 2, 1, (shown, shown)).centre(0, 0, height, height))
        return _overview(view, height, view.side_parts)
    if pitch >= 3:
        return _framed(canvas, _tiles(view, pitch - 1, 1), 0, height, view.parts)
    if width >= 2 * view.columns + 2 and height >= 2 * view.rows + 2:
        return _framed(canvas, _tiles(view, 2, 0), 0, height, view.parts)
    if width >= view.columns + 2 and height >= view.rows + 2 + PITCH:
        return _overview(view, 0, view.parts)
    grid = _dots(view, (width - 1, height - 1))
    bars = ScrollBars(canvas, grid)
    view.parts += [grid, bars]
    return bars


def _tiles(view: BoardView, size: int, gap: int, window: tuple[int, int] | None = None) -> Grid:
    """Without gaps, a dot in each empty cell stands for the grid."""
    empty: Look = CELL if gap else (BLACK, CELL, dot)
    forbidden: Look = (BLACK, GREY, cross if size > 2 else _slash)
    return view.add_grid((empty,) + _STONES + (forbidden,), size, gap, window)


def _slash(size: int) -> list[int]:
    return [1 << x for x in range(size)]


def _dots(view: BoardView, window: tuple[int, int] | None = None) -> Grid:
    grid = view.add_grid(_DOTS, 1, 0, window)
    grid.crosshair = CELL
    return grid


def _overview(view: BoardView, left: int, parts: list[Part]) -> Frame:
    canvas = view.canvas
    frame = _framed(canvas, _dots(view), left, canvas.height - PITCH, parts)
    view.label = Label(canvas, left, canvas.height - PITCH, canvas.width - left)
    parts.append(view.label)
    return frame


def _framed(canvas: Canvas, grid: Grid, left: int, height: int, parts: list[Part]) -> Frame:
    grid.centre(left, 0, canvas.width - left, height)
    frame = Frame(canvas, grid.x - 1, grid.y - 1, grid.width + 2, grid.height + 2)
    parts += [grid, frame]
    return frame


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
