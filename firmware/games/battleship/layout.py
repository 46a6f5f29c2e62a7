"""Fits the seas to a panel, with as much round them as there is room for."""

from __future__ import annotations

from firmware.games.battleship.fleet import SIZE
from firmware.ui.colours import BLACK, EMBER, FOAM, GREY, ORANGE, RED, SEA, SWELL, WHITE, YELLOW
from firmware.ui.font import HEIGHT, PITCH
from firmware.ui.label import Label
from firmware.ui.rhythms import BLIP, LONG, SHORT, SLOW, STEADY, WINK
from firmware.ui.shapes import block, cross, dot, ring, slash
from firmware.views.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.games.battleship.sea_parts import SeaBoard
    from firmware.ui.canvas import Part
    from firmware.ui.grid import Grid, Look
    from firmware.ui.mono_grid import Sign

_SHAPELY = 3  # The least cell that can hold a cross.


def _looks(size: int) -> list[Look]:
    """In the order of view_sea. Two LEDs cannot draw a cross, so small cells differ in colour."""
    hit: Look = (EMBER, YELLOW, cross) if size > 2 else ORANGE
    sunk: Look = (BLACK, RED, cross) if size > 2 else EMBER
    marks: list[Look] = [
        SEA,
        (SEA, FOAM, dot),
        hit,
        sunk,
        SWELL if size > 1 else SEA,
        GREY,
        WHITE,
        ORANGE,
    ]
    return marks + [(SEA, WHITE, ring), (SWELL, FOAM, ring), (SEA, ORANGE, dot)]


def _square(size: int) -> list[int]:
    columns = block(size)
    columns[1:-1] = [1 | 1 << size - 1] * (size - 2)
    return columns


class SeaLayout(Layout):
    view: SeaBoard

    def __init__(self, view: SeaBoard, duel: bool) -> None:
        """With `duel` there is a second sea to show."""
        super().__init__(view)
        self._duel = duel
        self._coast, self._rulers, self._tally = view._kinds

    def arrange_seas(self) -> None:
        view = self.view
        canvas = self.canvas
        width, height = canvas.side, canvas.height
        view.other = self.grid_of(view.other_cells, _looks(1), 1)
        view.name = Label(canvas, 0, 0, 0)
        view.tally = self._tally(canvas)
        view._other_coast = self._coast(canvas, view.other)
        corner = 2 * SIZE + 2 if self._duel and not canvas.wide else SIZE + 2
        ruled = (min(width, height) - 2 - corner) // SIZE
        stacked = min(width - 2 - SIZE, height - 2 - PITCH) // SIZE
        if ruled >= _SHAPELY:
            self._rule(ruled, width, height)
        elif canvas.wide:
            self._spread(width, height)
        elif canvas.mono and stacked < _SHAPELY and min(width, height) >= _SHAPELY * SIZE + 2:
            # Without colours, a cross is worth more than all that could stand beside the sea.
            edge = _SHAPELY * SIZE + 2
            self._add_sea(_SHAPELY, (width - edge) // 2, (height - edge) // 2)
        elif stacked >= 2:
            self._stack(stacked, width, height)
        else:
            self._squeeze(width, height)

    def _add_sea(self, size: int, x: int, y: int) -> Grid:
        """With the corner of its coast at this place."""
        view = self.view
        sea = self.add_grid(_looks(size), size)
        sea.x, sea.y = x + 1, y + 1
        view.frame = self._coast(self.canvas, sea)
        view.parts += [view.frame, sea]
        return sea

    def _add_other(self, parts: list[Part], size: int, x: int, y: int, sides: bool = True) -> None:
        view = self.view
        view.other = self.grid_of(view.other_cells, _looks(size), size)
        view.other.x, view.other.y = x + 1, y + 1
        view._other_coast = self._coast(self.canvas, view.other, sides)
        parts += [view._other_coast, view.other]

    def _rule(self, size: int, width: int, height: int) -> None:
        """A sea with its letters and numbers. The corner that they leave holds the other sea."""
        view = self.view
        canvas, edge = self.canvas, size * SIZE + 2
        margin = (min(width, height) - edge - HEIGHT) // 2 * canvas.wide
        view.parts.append(self._rulers(canvas, self._add_sea(size, margin, margin)))
        if canvas.wide:
            self._fill_side(self._duel)
            return
        rest = min(width, height) - edge
        if self._duel:
            self._add_other(view.parts, (rest - 2) // SIZE, edge, edge)
            scale = max((width - edge - 6) // 8, 1)  # To the right of the letters.
            view.tally = self._tally(canvas, width - 8 * scale, 2, scale)
            view.name = Label(canvas, 0, edge + HEIGHT, edge - 1)
            view.label = Label(canvas, 0, edge + 2 * HEIGHT + 1, edge - 1)
        else:
            view.tally = self._tally(canvas, width - 8, height - 8, 1)
            view.name = Label(canvas, 0, height - 6, 14, centred=False)
            view.label = Label(canvas, 14, height - 6, width - 23)
        view.parts += [view.tally, view.name, view.label]

    def _spread(self, width: int, height: int) -> None:
        """A sea as high as the panel, and the other just as large if both fit."""
        view = self.view
        size = (height - 2) // SIZE
        edge = size * SIZE + 2
        view._twins = self._duel and width >= 2 * edge
        y = (height - edge) // 2
        self._add_sea(size, 0 if view._twins else (width - edge) // 2, y)
        if view._twins:
            self._add_other(view.parts, size, width - edge, y)
        self._fill_side(self._duel and not view._twins)

    def _fill_side(self, with_other: bool) -> None:
        """The cell's name above, the news below, and between them the other sea and the tally."""
        view = self.view
        canvas = self.canvas
        left, width, band = canvas.side + 1, canvas.width - canvas.side - 1, canvas.height - 16
        view.name = Label(canvas, left, 0, width)
        view.label = Label(canvas, left, canvas.height - HEIGHT, width)
        size = max(min(band - 2, width - 20) // SIZE, 1)
        edge = (size * SIZE + 4) * with_other
        scale = max(min(band // 7, (width - edge) // 8, 4), 1)
        x = left + (width - edge - 8 * scale + 1) // 2
        if with_other:
            self._add_other(view.side_parts, size, x, PITCH + (band - edge + 2) // 2)
        view.tally = self._tally(canvas, x + edge, PITCH + (band - 7 * scale) // 2, scale)
        view.side_parts += [view.tally, view.name, view.label]

    def _stack(self, size: int, width: int, height: int) -> None:
        """A line of text below the sea, and beside it the other sea over the tally."""
        view = self.view
        canvas, edge = self.canvas, size * SIZE + 2
        self._add_sea(size, 0, 0)
        x = edge + (width - edge - SIZE) // 2
        if self._duel:
            self._add_other(view.parts, 1, x - 1, 0, sides=x > edge)
        view.tally = self._tally(canvas, x + 1, 14 if self._duel else edge // 2 - 3, 1)
        y = edge + (height - edge - HEIGHT + 1) // 2
        view.name = Label(canvas, 0, y, 13, centred=False)
        view.label = Label(canvas, 13, y, width - 13)
        view.parts += [view.tally, view.name, view.label]

    def _squeeze(self, width: int, height: int) -> None:
        """One sea at a time, which scrolls if it must, with the cell's name if there is room."""
        view = self.view
        size = max((min(width, height) - 2) // SIZE, 1)
        if width < size * SIZE + 14 and height >= size * SIZE + 6:
            height = min(height - 6, size * SIZE + 4)
        view.frame = self.surround(_looks(size), size, 0, width, height)

    def annotate(self, parts: list[Part], x: int, y: int, width: int, height: int) -> None:
        view = self.view
        if width >= 12:
            rows = 1 + (height >= 2 * PITCH - 1)
            y += max(height - rows * PITCH + 1, 0) // 2
            view.name = Label(self.canvas, x, y, width)
            view.label = Label(self.canvas, x, y + PITCH, width * (rows - 1))
            parts += [view.name, view.label]

    def signs(self, looks: Sequence[Look], size: int, gap: int) -> Sequence[Sign]:
        """On a single LED, the more there is of a ship, the longer it is lit."""
        water: Sign = None, STEADY
        miss: Sign = dot, STEADY if size > 1 else BLIP
        hit: Sign = cross if size > 2 else slash, STEADY if size > 1 else SLOW
        sunk: Sign = (_square, STEADY) if size > 2 else (block, WINK)
        ships: list[Sign] = [(block, STEADY), (block, LONG), (hit[0], SHORT)]
        return [water, miss, hit, sunk, water] + ships + [miss, water, sunk]
