"""Fits gomoku to a panel: the whole board where its stones are plain, and else a window on it."""

from __future__ import annotations

from firmware.games.gomoku.rules import RENJU
from firmware.games.rows_layout import RowsLayout, small_looks
from firmware.memory.modules import load
from firmware.ui.canvas import Frame
from firmware.ui.colours import BLACK, CELL, GREY
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from firmware.ui.shapes import cross, dot, slash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.border import Border
    from firmware.ui.canvas import Part
    from firmware.ui.grid import Look
    from firmware.views.board_view import BoardView

_ROOMY = 30  # The least side of a panel on which a window of plain stones shows enough of them.


def arrange(view: BoardView) -> Frame | Border:
    """Add the view's parts, and give the one whose colour says whose turn it is."""
    canvas, layout, last = view.canvas, RowsLayout(view), view.match.last_move()
    if last is not None:  # A window on the middle might show none of an opened game's stones.
        view.cursor = last % view.columns, last // view.columns
    width, height = canvas.side, canvas.height
    plain = 3 if canvas.mono else 2  # The least stone that is plain: an X and an O need three LEDs.
    size, gap = min((width - 3) // view.columns, (height - 3) // view.rows, 6) - 1, 1
    if size < plain and canvas.wide:
        window = (width - 1) // (plain + 1), (height - 1) // (plain + 1)
        grid = layout.add_grid(_looks(plain, 1), plain, 1, window)
        grid.edge = GREY
        view.parts.append(grid.centre(0, 0, width, height))
        return _overview(layout)
    if size < plain and min((width - 2) // view.columns, (height - 2) // view.rows) >= 2:
        size, gap = 2, int(size == 2)
    elif size < plain:
        size, gap = (plain, 1) if min(width, height) >= _ROOMY else (1, 0)
    border = layout.surround(_looks(size, gap), size, gap, width, height)
    if size == 1:
        view.grids[0].crosshair = CELL
    return border


def add_scans(view: BoardView) -> list[Part]:
    """Add and give the parts that look over the board after each move."""
    scans: list[Part] = []
    if view._border and view._border.scrolls:
        scans.append(load("firmware.games.gomoku.threats").Threats(view, view._border))
    if view.rules.rule == RENJU:
        scans.append(load("firmware.games.gomoku.marks").Marks(view))
    view.parts = scans + view.parts
    return scans


def _looks(size: int, gap: int) -> tuple[Look, ...]:
    """Without gaps, a dot in each empty cell stands for the grid. The last look is forbidden."""
    empty: Look = CELL if gap else (BLACK, CELL, dot) if size > 1 else BLACK
    return small_looks(size, empty) + ((BLACK, GREY, cross if size > 2 else slash),)


def _overview(layout: RowsLayout) -> Frame:
    """The whole board at one LED a cell, with the players beside it if there is room."""
    canvas, view = layout.canvas, layout.view
    left, width, height = canvas.side, canvas.width - canvas.side, canvas.height - PITCH
    view.label = Label(canvas, left, height, width)
    grid = layout.add_grid(_looks(1, 0), 1)
    grid.crosshair = CELL
    needed = grid.width + 6
    if width >= needed + 30:
        seats = load("firmware.games.rows_seats").Seats
        view.side_parts.append(seats(canvas, view.match, left + needed, 0, width - needed, height))
        width = needed
    grid.centre(left, 0, width, height)
    frame = Frame(canvas, grid.x - 1, grid.y - 1, grid.width + 2, grid.height + 2)
    view.side_parts += [grid, frame, view.label]
    return frame
