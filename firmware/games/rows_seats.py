"""Shows who plays X and who plays O, and which of them is to move."""

from __future__ import annotations

from firmware.model.record import COMPUTER, FRIEND
from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, FIRST, WHITE
from firmware.ui.font import PITCH
from firmware.ui.pictures import SIZE, picture_of
from firmware.ui.posters import draw_picture, tinted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.match import Match

_FIGURE = 5  # The width of a small figure, which is 6 high.
BOTH_ACROSS = 22  # The width for both figures in a line, with their marks.


class Seats(Part):
    """Takes the fullest form that its box has room for."""

    def __init__(
        self, canvas: Canvas, match: Match, x: int, y: int, width: int, height: int
    ) -> None:
        self._canvas = canvas
        self._match = match
        self._box = x, y, width, height
        self._mover = -1

    def draw(self, ms: int) -> None:
        rules = self._match.rules
        mover = -1 if rules.result else rules.turn
        if not self.stale and mover == self._mover:
            return
        self.stale, self._mover = False, mover
        x, y, width, height = self._box
        self._canvas.fill(x, y, width, height, BLACK)
        if width >= 7 * PITCH and height >= 2 * SIZE + PITCH:
            self._portraits(x, y, width, height)
        elif width >= 30 and height > 2 * PITCH:
            self._named(x + (width - 30) // 2, y + (height - 2 * PITCH) // 2)
        elif width >= BOTH_ACROSS:
            self._facing(x + (width - BOTH_ACROSS) // 2, y + (height - 6) // 2)
        elif height >= 2 * PITCH - 1 and width >= 12:
            for player in (0, 1):
                self._seat(
                    player, x + (width - 12) // 2, y + height // 2 + (player - 1) * PITCH + 1
                )
        elif not rules.result:
            self._mover_alone(rules.turn, x, y + (height - 6) // 2, width)

    def _mover_alone(self, player: int, x: int, y: int, width: int) -> None:
        """Where only one of them fits, two friends differ by their marks, and others by figure."""
        both, friends = width >= _FIGURE + 4, self._match.record.mode == FRIEND
        x += (width - _FIGURE - 4 * both + 1) // 2
        if both or friends:
            self._canvas.text(x + (not both), y, "XO"[player], FIRST + player)
        if both or not friends:
            self._figure(player, x + 4 * both, y)

    def _who(self, player: int) -> tuple[str, str]:
        """The key of a player's picture, and their name."""
        record, say = self._match.record, self._canvas.say
        if self._match.unattended or (record.mode == COMPUTER and player != record.side):
            return "computer", say("cpu")
        if record.mode != FRIEND and player == record.side:
            return "person", say("you")
        return "person", say("seat", player + 1)

    def _figure(self, player: int, x: int, y: int) -> None:
        picture = picture_of("small_" + self._who(player)[0])
        self._canvas.stamp(x, y, picture[:_FIGURE], FIRST + player)

    def _seat(self, player: int, x: int, y: int) -> None:
        """A pointer if they are to move, their mark and their figure, in 12 columns."""
        if player == self._mover:
            self._canvas.text(x, y, ">", WHITE)
        self._canvas.text(x + 3, y, "XO"[player], FIRST + player)
        self._figure(player, x + 7, y)

    def _named(self, x: int, y: int) -> None:
        for player in (0, 1):
            self._seat(player, x, y + player * (PITCH + 1))
            name = self._who(player)[1]
            self._canvas.text(x + 15, y + player * (PITCH + 1), name, FIRST + player)

    def _facing(self, x: int, y: int) -> None:
        text = self._canvas.text
        if self._mover >= 0:
            text(x + 10, y, "<>"[self._mover], WHITE)
        for player in (0, 1):
            text(x + 19 * player, y, "XO"[player], FIRST + player)
            self._figure(player, x + 4 + 9 * player, y)

    def _portraits(self, x: int, y: int, width: int, height: int) -> None:
        canvas, half = self._canvas, width // 2
        scale = min((half - 6) // SIZE, (height - PITCH) // SIZE)
        y += (height - scale * SIZE - PITCH) // 2
        for player in (0, 1):
            key, name = self._who(player)
            ink, left = FIRST + player, x + player * half
            picture = tinted(picture_of(key), ink)
            draw_picture(canvas, left + (half - scale * SIZE) // 2, y, picture, scale)
            name = "XO"[player] + ": " + name
            canvas.text(left + (half - canvas.measure(name)) // 2, y + scale * SIZE + 1, name, ink)
        if self._mover >= 0:
            canvas.text(x + half - 1, y + scale * SIZE // 2 - 3, "<>"[self._mover], WHITE)
