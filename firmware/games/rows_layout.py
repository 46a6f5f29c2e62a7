"""What the layouts of four-in-a-row and gomoku share: the stones, and who plays them."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.ui.colours import FIRST, FIRST_PALE, SECOND, SECOND_PALE, WHITE
from firmware.ui.font import PITCH
from firmware.ui.rhythms import BLIP, FAST, SLOW, STEADY, WINK
from firmware.ui.shapes import block, cross, dot, ring, slash, speck
from firmware.views.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.ui.canvas import Part
    from firmware.ui.grid import Look
    from firmware.ui.mono_grid import Sign
    from firmware.views.board_view import BoardView


def small_looks(size: int, empty: Look) -> tuple[Look, ...]:
    """For cells with no room for an X and an O. A stone keeps something of its colour."""
    pale = FIRST_PALE, SECOND_PALE
    if size == 1:
        return (empty, FIRST, SECOND) + pale + (WHITE, WHITE)
    return (empty, FIRST, SECOND, (FIRST, WHITE, dot), (SECOND, WHITE, dot)) + pale


class RowsLayout(Layout):
    view: BoardView
    both_seated = False  # Whether both players are shown.

    def annotate(self, parts: list[Part], x: int, y: int, width: int, height: int) -> None:
        seats = load("firmware.games.rows_seats")
        if height >= 3 * PITCH:
            height -= PITCH + height // 32
            super().annotate(parts, x, y + height, width, PITCH)
        parts.append(seats.Seats(self.canvas, self.view.match, x, y, width, height))
        self.both_seated = width >= seats.BOTH_ACROSS or (width >= 12 and height >= 2 * PITCH - 1)

    def signs(self, looks: Sequence[Look], size: int, gap: int) -> Sequence[Sign]:
        """Empty, each side's stone, last stone and shining stone, then a forbidden point."""
        if size == 1:
            rhythms = (0, STEADY, SLOW, STEADY, SLOW, FAST, FAST, BLIP)
            return [(block, rhythm) for rhythm in rhythms]
        # A large board of specks would hide stones that are hardly larger.
        dotted = gap and (size > 2 or self.view.columns < 10)
        found: list[Sign] = [(speck if dotted else None, STEADY)]
        for rhythm in (STEADY, WINK, FAST):
            found += [(mark, rhythm) for mark in ((cross, ring) if size > 2 else (block, slash))]
        return found + [(slash if size > 2 else dot, SLOW)]
