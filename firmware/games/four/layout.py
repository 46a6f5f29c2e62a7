"""Fits four-in-a-row to a panel, and finds a way to show who plays whom."""

from __future__ import annotations

from firmware.games.rows_layout import RowsLayout, small_looks
from firmware.games.rows_seats import BOTH_ACROSS
from firmware.memory.modules import load
from firmware.model.record import FRIEND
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
from firmware.ui.font import PITCH
from firmware.ui.shapes import cross, ring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.views.board_view import BoardView

_SHAPELY = 21  # The least side of a board whose cells can hold a cross and a ring.
_STRIP = 6  # The least height of the players' figures.
_LOOKS = (
    CELL,
    (BLACK, FIRST, cross),
    (BLACK, SECOND, ring),
    (FIRST_DARK, FIRST_PALE, cross),
    (SECOND_DARK, SECOND_PALE, ring),
    (FIRST, WHITE, cross),
    (SECOND, WHITE, ring),
)


def arrange(view: BoardView) -> None:
    canvas, match, layout = view.canvas, view.match, RowsLayout(view)
    width, height = canvas.side, canvas.height
    # The players get a strip below, if the cells can spare it and there is no room beside.
    if not canvas.wide and height >= min(_SHAPELY, width) + _STRIP and width < height + BOTH_ACROSS:
        height -= max(2 * PITCH + 1 if height >= 6 * PITCH else _STRIP, height - width)
    side = min(width, height)
    view.looks = _LOOKS if side >= _SHAPELY else small_looks(1 + (side >= 2 * view.rows), CELL)
    layout.fit(view.looks, width, height)
    if not layout.both_seated and match.record.mode == FRIEND and not match.unattended:
        view.parts = [load("firmware.games.four.players_notice").PlayersNotice(view, view.parts)]
