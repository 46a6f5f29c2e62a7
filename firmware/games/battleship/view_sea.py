"""What placing and shooting share: the seas' layout on each panel, and the hand-over."""

from __future__ import annotations

from firmware.board_view import BoardView
from firmware.games.battleship.fleet import CELLS, SIZE
from firmware.games.battleship.rules import UNKNOWN
from firmware.ui.canvas import Canvas, Frame, Part
from firmware.ui.colours import (
    BLACK,
    DIM,
    EMBER,
    FIRST,
    FOAM,
    GREY,
    ORANGE,
    RED,
    SEA,
    SWELL,
    WHITE,
    YELLOW,
)
from firmware.ui.font import PITCH
from firmware.ui.grid import Grid
from firmware.ui.label import Label
from firmware.ui.shapes import block, cross, dot, ring
from firmware.view import HANDOVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.battleship.rules import Battleship, Sea

# The first four looks are the rules' marks.
SWELLING, SHIP, FLASH, BLAZE, SPLASH, RIPPLE, SINKING = range(4, 11)
_LOOKS = (
    SEA,
    (SEA, FOAM, dot),
    (EMBER, YELLOW, cross),
    (BLACK, RED, cross),
    SWELL,
    GREY,
    WHITE,
    ORANGE,
    (SEA, WHITE, ring),
    (SWELL, FOAM, ring),
    (SEA, ORANGE, dot),
)
# Two LEDs cannot draw a cross, so small cells differ in colour and in brightness.
_SMALL_LOOKS = (SEA, (SEA, FOAM, dot), (SEA, ORANGE, block), EMBER) + _LOOKS[4:]
_TINY_LOOKS = _SMALL_LOOKS[:SWELLING] + (SEA,) + _LOOKS[SHIP:]
# A chequered sea lets the eye count cells that have no gaps between them.
_CALM = bytes(SWELLING * ((cell + cell // SIZE) % 2) for cell in range(CELLS))


def chart(cells: bytearray, sea: Sea, ships: bool) -> None:
    """Fill `cells` with the looks of a sea."""
    cells[:] = _CALM
    for ship in sea.fleet.ships if ships else ():
        for deck in ship:
            cells[deck] = SHIP
    for cell, mark in enumerate(sea.marks):
        if mark != UNKNOWN:
            cells[cell] = mark


class SeaView(BoardView):
    """The sea that is in play is large. The other is small, where there is room for it."""

    rules: Battleship
    columns = rows = SIZE
    player = 0  # Whose eyes the panel is for.

    def arrange(self) -> None:
        canvas = self.canvas
        width, height = canvas.width, canvas.height
        self.other_cells = bytearray(CELLS)
        self.other = Grid(canvas, self.other_cells, SIZE, _TINY_LOOKS, 1)
        self.name = Label(canvas, 0, 0, 0)
        self.tally = Tally(canvas)
        extras: list[Part] = [self.other] if len(self.rules.seas) > 1 else []
        if canvas.wide:
            sea = self._add_sea(3, 0, 0, height, height)
            left, top = height + 1, (height - 32) // 2
            self.name = Label(canvas, left, top, width - left)
            self.label = Label(canvas, left, top + 24, width - left)
            self.other.centre(left + 1, top + 8, SIZE, 15)
            self.tally.place((left + 13 if extras else left + (width - left - 15) // 2), top + 9, 2)
            self.side_parts += extras + [self.name, self.label, self.tally]
        elif width >= 64 and height >= 64:
            sea = self._add_sea(5, 12, 1, 50, 50)
            self.name = Label(canvas, 12, 57, 14, centred=False)
            self.label = Label(canvas, 26, 57, 38)
            self.other.centre(0, 54, SIZE, SIZE)
            self.tally.place(1, 55, 1)
            self.parts += (extras or [self.tally]) + [Rulers(canvas, sea), self.name, self.label]
        elif width >= 32 and height >= 32:
            sea = self._add_sea(2, 0, 1, 22, 22)
            self.name = Label(canvas, 0, 24, 14, centred=False)
            self.label = Label(canvas, 14, 24, width - 14)
            self.other.centre(22, 1, SIZE, SIZE)
            self.tally.place(23, 14, 1)
            self.parts += extras + [self.tally, self.name, self.label]
        else:
            sea = self._add_sea(1, 0, 0, width, SIZE)
            self.name = Label(canvas, 0, SIZE, width)
            self.parts.append(self.name)
        # Lit round a player's own sea.
        self.frame = Frame(canvas, sea.x - 1, sea.y - 1, sea.width + 2, sea.height + 2)
        self.parts.insert(0, self.frame)

    def _add_sea(self, size: int, x: int, y: int, width: int, height: int) -> Grid:
        sea = self.add_grid(_LOOKS if size > 2 else _SMALL_LOOKS, size)
        self.parts.append(sea.centre(x, y, width, height))
        return sea

    def cell_name(self, cell: int) -> str:
        return self.canvas.say("row_letters")[cell // SIZE] + str(cell % SIZE + 1)

    def player_name(self, player: int) -> str:
        return self.canvas.say("player_short", player + 1)

    def marked(self, cell: int) -> bool:
        return self.cells[cell] != _CALM[cell]

    def hand_over(self, player: int) -> None:
        """Hide both fleets until the next player presses A."""
        self.player = player
        self.screen = HANDOVER
        self.holding = True
        canvas = self.canvas
        top = canvas.height // 2 - PITCH
        self._cover = [Label(canvas, 0, y, canvas.width) for y in (top, top + PITCH)]
        self._cover[0].set(canvas.say("player", player + 1), FIRST + player)
        self._cover[1].set(canvas.say("press_a"))
        canvas.clear()
        for part in self.parts + self.side_parts:
            part.paint()

    def take_over(self) -> None:
        self.screen = "game"
        self.holding = False
        self.canvas.clear()
        self.paint()

    def paint(self, side: bool = True) -> None:
        super().paint(side)
        if self.screen == HANDOVER:
            self.hand_over(self.player)

    def draw(self, ms: int) -> None:
        if self.screen == HANDOVER:
            for label in self._cover:
                label.draw(ms)
        else:
            super().draw(ms)


class Rulers(Part):
    """The rows' letters, in two columns so that they do not touch, and the columns' numbers."""

    def __init__(self, canvas: Canvas, sea: Grid) -> None:
        self._canvas = canvas
        self._sea = sea

    def draw(self, ms: int) -> None:
        if self.stale:
            self.stale = False
            canvas, sea = self._canvas, self._sea
            for index, letter in enumerate(canvas.say("row_letters")):
                along = index * sea.size
                canvas.text(index % 2 * 5 + 1, sea.y + along - 1, letter, GREY)
                canvas.text(sea.x + along + (index < 9), sea.y + sea.height, str(index + 1), GREY)


class Tally(Part):
    """A fleet in a row for each length of ship, with those that are gone dimmed."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._present: list[bool] = []
        self.place(0, 0, 1)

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
