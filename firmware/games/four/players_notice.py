"""Says that two people are playing, on a panel where the board leaves no room to."""

from __future__ import annotations

from firmware.ui.canvas import Part
from firmware.ui.card import Card
from firmware.ui.colours import SECOND, WHITE
from firmware.ui.pictures import picture_of
from firmware.ui.posters import tinted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.views.view import View

_PATIENCE_MS = 3000  # Whoever leaves the second move this long may be waiting for a computer.


class PlayersNotice(Part):
    """Covers the board's parts before the first move, and again if the second is slow to come.

    It takes no press: any that moves the cursor or plays also puts it away.
    """

    def __init__(self, view: View, parts: list[Part]) -> None:
        self._view = view
        self._parts = parts
        canvas = view.canvas
        self._card = Card(canvas, 0, 0, canvas.width, canvas.height)
        self._told = -1  # The number of moves when it last spoke.
        self._seen = self._doings()
        self._idle_ms = self._left_ms = 0

    def _doings(self) -> int:
        x, y = self._view.cursor or (0, 0)
        return len(self._view.match.movers) << 8 | y << 4 | x

    def paint(self) -> None:
        self._left_ms = 0
        for part in self._parts:
            part.paint()

    def draw(self, ms: int) -> None:
        view, doings = self._view, self._doings()
        moves, stirred = len(view.match.movers), doings != self._seen
        self._seen = doings
        self._idle_ms = 0 if stirred else min(self._idle_ms + ms, _PATIENCE_MS)
        if self._left_ms > 0:
            self._left_ms -= ms
            if stirred or self._left_ms <= 0:
                view.canvas.clear()
                self.paint()
        elif self._told < moves < 2 and self._idle_ms >= moves * _PATIENCE_MS and not view.caption:
            self._speak(moves)
        for part in [self._card] if self._left_ms > 0 else self._parts:
            part.draw(ms)

    def _speak(self, moves: int) -> None:
        self._told, say = moves, self._view.canvas.say
        if moves:
            self._card.set(tinted(picture_of("person"), SECOND), say("player", 2), SECOND)
        else:
            self._card.set(picture_of("mode_friend"), say("mode_friend"), WHITE)
        self._card.paint()
        self._left_ms = self._card.reading_ms()
