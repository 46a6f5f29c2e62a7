"""What stands round a sea."""

from __future__ import annotations

from firmware.games.battleship.fleet import SIZE
from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, DIM, GREEN, GREY, WHITE
from firmware.views.board_view import BoardView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.border import Border
    from firmware.ui.grid import Grid
    from firmware.ui.label import Label

OWN = GREEN  # The coast of a player's own sea, which no ship or mark has the colour of.


class Coast(Part):
    """A frame round a sea. In one colour, the own sea's is dotted, and the other has corners."""

    def __init__(self, canvas: Canvas, sea: Grid, sides: bool = True) -> None:
        """Without `sides` it has only a top and a bottom."""
        self._canvas = canvas
        self._sea = sea
        self._sides = sides
        self._colour = BLACK

    def set(self, colour: int) -> None:
        if colour != self._colour:
            self._colour, self.stale = colour, True

    def draw(self, ms: int) -> None:
        if not self.stale:
            return
        self.stale = False
        canvas, sea = self._canvas, self._sea
        self._edge(0, sea.width + 2, BLACK if canvas.mono else self._colour)
        if canvas.mono and self._colour == OWN:
            for start in range(0, sea.width + 2, 3):
                self._edge(start, 1, WHITE)
        elif canvas.mono:
            for start in (0, sea.width - sea.size + 1):
                self._edge(start, sea.size + 1, WHITE)

    def _edge(self, start: int, length: int, ink: int) -> None:
        """The same stretch of each side."""
        fill, sea = self._canvas.fill, self._sea
        x, y = sea.x - 1, sea.y - 1
        for across in (0, sea.width + 1):
            if self._sides:
                fill(x + across, y + start, 1, length, ink)
            inset = int(not self._sides and not start)
            fill(x + start + inset, y + across, length - inset, 1, ink)


class Rulers(Part):
    """Letters to the right of a sea and numbers below it: every second one, so that none touch."""

    def __init__(self, canvas: Canvas, sea: Grid) -> None:
        self._canvas = canvas
        self._sea = sea

    def draw(self, ms: int) -> None:
        if self.stale:
            self.stale = False
            canvas, sea = self._canvas, self._sea
            letters, size = canvas.say("row_letters"), sea.size
            for index in range(0, SIZE, 2):
                middle = index * size + size // 2
                canvas.text(sea.x + sea.width + 2, sea.y + middle - 3, letters[index], GREY)
                canvas.text(sea.x + middle - 1, sea.y + sea.height + 1, str(index + 1), GREY)


class Tally(Part):
    """A fleet in a row for each length of ship, with those that are gone dimmed."""

    def __init__(self, canvas: Canvas, x: int = 0, y: int = 0, scale: int = 0) -> None:
        """It is 8 cells wide and 7 high. With no scale it is not shown."""
        self._canvas = canvas
        self._present: list[bool] = []
        self.place(x, y, scale)

    def place(self, x: int, y: int, scale: int) -> None:
        self._x, self._y, self._scale = x, y, scale

    def set(self, present: list[bool]) -> None:
        if present != self._present:
            self._present = present
            self.stale = True

    def draw(self, ms: int) -> None:
        if self.stale:
            self.stale = False
            scale = self._scale
            row = along = 0
            for present in self._present:
                length = 4 - row
                x, y = self._x + along * (length + 1) * scale, self._y + 2 * row * scale
                self._canvas.fill(x, y, length * scale, scale, GREY if present else DIM)
                row, along = (row + 1, 0) if along == row else (row, along + 1)


class SeaBoard(BoardView):
    """What the layout gives a view. Whatever the panel has no room for is there, but not shown."""

    other_cells: bytearray
    other: Grid  # The sea that is not in play.
    frame: Coast | Border
    name: Label  # Of the cursor's cell.
    tally: Tally
    _other_coast: Coast
    _twins = False  # Whether the two seas are of one size, and so keep their places.
    # Compiled, the layout would import copies of these, whose instances would keep it in memory.
    _kinds = Coast, Rulers, Tally
