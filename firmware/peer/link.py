"""The console's end of the line: it lets the match or the lobby speak, and announces calls."""

from __future__ import annotations

from firmware.peer.statements import CALL, NEW, NO
from firmware.peer.wire import NOTHING, Wire
from firmware.shell.routes import INVITED, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.peer.session import LinkedSession
    from firmware.peer.statements import Statement
    from firmware.shell.screen import Screen
    from firmware.shell.stage import Stage
    from hal.line import Line

_CALM_MS = 500  # A call waits for this, so that a press meant for another screen cannot answer it.
_REASONS = "declined missing unknown differs illegal lie release away preparing asking"
_UNDISTURBED = ("calling", "invited", "confirm", "self_test")


class Link:
    call: Statement | None = None  # The lobby's, while the player waits for an answer.
    answered: int | None = None  # The match whose call the player has seen, or has left.
    notice: str | None = None
    _refusal: Statement | None = None
    _session: LinkedSession | None = None
    _screen_name = ""
    _calm_ms = 0

    def __init__(self, line: Line, stage: Stage) -> None:
        self.wire = Wire(line)
        self._stage = stage

    def refuse(self, number: int, why: int) -> None:
        """Say so for as long as that match is called."""
        self.answered, self._refusal = number, (NO, number, why, b"")

    def words_for(self, reason: int) -> str:
        """Their key."""
        return "link_" + _REASONS.split()[reason - 1] if reason else ""

    def idle(self) -> bool:
        return not (self._session or self._screen_name == "calling" or self.wire.wanted)

    def step(self, screen: Screen, play: Any, ms: int, pressed: bool) -> Route | None:
        """`play` is the screen of the linked match, if there is one, though it may be covered."""
        wire = self.wire
        session = play and play.session
        if session is not self._session:
            if self._session:
                self.answered, self._refusal = self._session.number, None
            if session:
                wire.restart()
            self._session = session
        heard = wire.receive()
        kind, number, detail, _ = heard or NOTHING
        if number != self.answered:
            self.answered = self._refusal = None
        route: Route | None = play and play.attend(heard, screen)
        if not route:
            wire.send(self.call or self._refusal or (session.statement() if session else NOTHING))

        showing = screen is play
        ending = showing and play.match.rules.result and not session.trouble
        calm = not (pressed or ending or screen.name != self._screen_name)
        self._calm_ms = min(self._calm_ms + ms, _CALM_MS) * calm
        self._screen_name = screen.name
        if showing and not session.closed:
            self.warn(wire.trouble or self.words_for(play.trouble()))
        else:
            concerned = self.call or (not session and wire.trouble == "link_release")
            self.warn(wire.trouble if concerned else None)

        if route or kind != CALL or number == self.answered or self._calm_ms < _CALM_MS:
            return route
        # Of two matches that call each other, only one asks, or the players might swap them.
        outranked = session and not (detail & NEW or session.over()) and number < session.number
        if outranked or screen.name in _UNDISTURBED or (session and number == session.number):
            return None
        return Route(INVITED)

    def warn(self, notice: str | None) -> None:
        """Keep a notice up for as long as it is true."""
        stage = self._stage
        if notice and (notice != self.notice or not stage.notice):
            stage.tell(notice, held=True)
        elif self.notice and not notice and stage.notice == self.notice:
            stage.tell(None)
        self.notice = notice or None
