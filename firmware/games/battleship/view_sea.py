"""What placing and shooting share: the looks of a sea, and the hand-over."""

from __future__ import annotations

from firmware.game import SIDES
from firmware.games.battleship.fleet import CELLS, SIZE
from firmware.games.battleship.rules import UNKNOWN
from firmware.games.battleship.sea_parts import OWN, SeaBoard
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.ui.colours import BLACK, DIM, FIRST, GREY, SWELL
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from firmware.ui.pictures import picture_of
from firmware.views.view import HANDOVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.battleship.rules import Battleship, Sea

# The first four looks are the rules' marks.
SWELLING, SHIP, FLASH, BLAZE, SPLASH, RIPPLE, SINKING = range(4, 11)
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


class SeaView(SeaBoard):
    """The sea that is in play is large. The other is small, where there is room for it."""

    rules: Battleship
    columns = rows = SIZE
    player = 0  # Whose eyes the panel is for.
    _duel = True  # Whether a second sea is shown, in a match that has one.

    def arrange(self) -> None:
        self.other_cells = bytearray(CELLS)
        layout = load("firmware.games.battleship.layout")
        layout.SeaLayout(self, self._duel and len(self.rules.seas) > 1).arrange_seas()

    def _show_whose(self, own: bool) -> None:
        """Say whether the sea in play is the player's own."""
        if self._border and self._border.scrolls:
            self._border.track = OWN if own else DIM
            self._border.edge = OWN if own else GREY
            self._border.set(SWELL)
        else:
            self.frame.set(OWN if own else BLACK)
        self._other_coast.set(BLACK if own else OWN)
        sea, other = self.grids[0], self.other
        if self._twins and own != (sea.x > other.x):
            sea.x, other.x = other.x, sea.x
            for part in self.parts:
                part.paint()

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
        prompted = canvas.height >= 3 * PITCH
        height = min(canvas.height - PITCH * prompted, 5 * PITCH - 3)
        top = (canvas.height - PITCH * prompted - height) // 2
        card = load("firmware.ui.card", GAME).Card(canvas, 0, top, canvas.width, height)
        ink = FIRST + player
        words, prompt = canvas.say("player", player + 1), canvas.say("press_a")
        # The number is what must be seen, and the picture of moving first or second has it.
        tinted = load("firmware.ui.posters", GAME).tinted
        picture = tinted(picture_of("side_" + SIDES[player]), ink)
        card.set(picture, words if prompted else words + ": " + prompt, ink)
        label = Label(canvas, 0, top + height, canvas.width * prompted)
        label.set(prompt)
        self._cover = card, label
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
            for part in self._cover:
                part.draw(ms)
        else:
            super().draw(ms)
