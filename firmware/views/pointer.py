"""What a mouse or a finger does. A console that has neither never loads this."""

from __future__ import annotations

from hal.buttons import DOWN, LEFT, RIGHT, UP
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from firmware.shell.routes import Route
    from firmware.shell.screen import Screen
    from firmware.ui.border import Border
    from firmware.ui.grid import Grid

    class Board(Protocol):
        """What is needed of a BoardView."""

        cursor: tuple[int, int] | None
        grids: list[Grid]
        _border: Border | None

        def point(self, cell: int) -> None: ...


_BAR_REACH = 3  # A scroll bar is one LED wide, and a finger is not.
_DOUBLE_MS, _DOUBLE_REACH = 500, 2  # Two clicks that are this near are a double one.


def take_click(screen: Screen, pixel: tuple[int, int], now: int) -> Route | None:
    """A double click's second half was not meant for a screen that its first half brought up."""
    canvas, (x, y) = screen.canvas, pixel
    showing = screen.name, getattr(screen, "heading", "")
    if canvas.by_pointer and hasattr(canvas, "last_click"):
        showed, then, old_x, old_y = canvas.last_click
        near = abs(x - old_x) + abs(y - old_y) <= _DOUBLE_REACH
        if near and showed != showing and elapsed(then, now) < _DOUBLE_MS:
            return None
    canvas.by_pointer, canvas.last_click = True, (showing, now, x, y)
    return screen.click(x, y)


def click(view: Board, x: int, y: int) -> int | None:
    """The cell that is played. A scroll bar, or a map of the whole board, only moves the window."""
    window = _window_of(view)
    for grid in view.grids:
        cell = grid.cell_at(x, y)
        if cell is None:
            continue
        if window and not _scrolls(grid):
            column, row = cell % grid.columns, cell // grid.columns
            _move(view, window, column - window.across // 2, row - window.down // 2)
            view.point(cell)
            return None
        view.point(cell)
        return cell if view.cursor else None
    if window and view._border:
        _click_bar(view, window, x - window.x, y - window.y)
    return None


def wheel(view: Any, arrow: int) -> None:
    window = _window_of(view)
    if window and not (view.rules.result or view.holding):
        across, down = (arrow == RIGHT) - (arrow == LEFT), (arrow == DOWN) - (arrow == UP)
        _move(view, window, window.left + across, window.top + down)


def _scrolls(grid: Grid) -> bool:
    return grid.across < grid.columns or grid.down < grid.rows


def _window_of(view: Board) -> Grid | None:
    grids: list[Grid] = getattr(view, "grids", [])  # The wheel turns over any kind of view.
    for grid in grids:
        if _scrolls(grid):
            return grid
    return None


def _click_bar(view: Board, window: Grid, x: int, y: int) -> None:
    """Bring the thumb to a place, which is counted from the window's corner."""
    if 0 <= x - window.width < _BAR_REACH and 0 <= y < window.height:
        row = (2 * y + 1) * window.rows // (2 * window.height)
        _move(view, window, window.left, row - window.down // 2)
    elif 0 <= y - window.height < _BAR_REACH and 0 <= x < window.width:
        column = (2 * x + 1) * window.columns // (2 * window.width)
        _move(view, window, column - window.across // 2, window.top)


def _move(view: Board, window: Grid, left: int, top: int) -> None:
    """The cursor comes along, so that A never plays a cell that is out of sight."""
    left = _within(left, 0, window.columns - window.across)
    top = _within(top, 0, window.rows - window.down)
    if window.scroll(left, top) and view.cursor:
        column = _within(view.cursor[0], left, left + window.across - 1)
        row = _within(view.cursor[1], top, top + window.down - 1)
        view.point(row * window.columns + column)


def _within(number: int, least: int, most: int) -> int:
    return min(max(number, least), most)
