"""The screen for a match against another console."""

from __future__ import annotations

from firmware.peer.statements import ASKING, PREPARING
from firmware.screens.play import PlayScreen
from firmware.shell.routes import BACK, CONFIRM, PAUSE, STAY, Route
from firmware.ui.label import Label
from hal.buttons import B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.peer.session import LinkedSession
    from firmware.peer.statements import Statement
    from firmware.shell.screen import Screen

_LOOK_MS = 600  # A move is in full view for this long, before a notice says whose turn it is.


class LinkedPlay(PlayScreen):
    session: LinkedSession
    _asking = False  # Whether the player is being asked for an undo.
    _shown_over = False
    _told: bool | None = None  # Whether the turn that was last announced was ours.
    _look_ms = 0

    def attend(self, heard: Statement | None, screen: Screen) -> Route | None:
        """Follow the other console. This goes on under the pause menu and any other screen."""
        session, showing = self.session, screen is self
        if self._asking and showing:
            self._asking = False
            session.answer_undo(False)
        session.hear(heard)
        if session.chosen is not None and showing:
            self._play(session.chosen)
        elif session.chosen is not None:
            session.play(session.chosen)
        if session.declined:
            session.declined = False
            self._refuse("link_declined")
        if session.undo_due:
            self.view.animate(None)
            self._sound.play("undo")
            return Route(STAY, work=session.undoing())
        if self._asking and session.their_undo is None and screen.name == "confirm":
            self._asking = False
            return Route(BACK)
        if showing and session.their_undo is not None:
            self._asking = True
            self._sound.play("hint")
            return Route(CONFIRM, "ask_undo", lambda: session.answer_undo(True))
        return None

    def trouble(self) -> int:
        """What holds the match up, other than the line."""
        session = self.session
        if session.trouble or self.setting_up:
            return session.trouble
        if session.in_step and not session.joined:
            return PREPARING
        return ASKING if session.wish is not None and not session.hidden else 0

    def act(self, action: str) -> Route | None:
        if action != "undo":
            return super().act(action)
        point = self.match.undo_point()
        if point is not None and self.session.may_act():
            self.session.ask(point)
        else:
            self._refuse("no_undo" if point is None else "not_now")
        return None

    def busy(self) -> bool:
        session = self.session
        theirs = not (self.setting_up or (session.our_turn() and session.may_act()))
        return theirs or super().busy()

    def press(self, button: int) -> Route | None:
        self._uncover()
        if button == B and self.match.rules.result and not self.session.over():
            return Route(PAUSE)
        return super().press(button)

    def _uncover(self) -> None:
        if self.stage.notice in ("your_turn", "their_turn"):
            self.stage.tell(None)

    def _offer(self, move: int | None) -> None:
        session = self.session
        if move is None:
            return
        if self.setting_up:
            self._refuse(self.view.illegal)
        elif not session.may_act():
            self._refuse(None if self.stage.notice else "not_now")  # The notice says why.
        elif not session.our_turn():
            self._refuse("their_turn")
        elif session.hidden and session.hidden.may_ask(move):
            session.ask(move)
        elif session.hidden:
            self._refuse(self.view.illegal)
        else:
            super()._offer(move)

    def _play(self, move: int) -> None:
        self.view.animate(None)  # The other player need not wait for it, as the computer does.
        self._uncover()
        self._move_on()
        self.session.play(move)
        self.view.played(self.session.question(move))

    def update(self, ms: int) -> Route | None:
        session, view = self.session, self.view
        if session.joined and self._told != session.our_turn() and not self.match.rules.result:
            self._look_ms = 0 if view.animation else self._look_ms + ms
            if self._look_ms >= _LOOK_MS:
                self._told, self._look_ms = session.our_turn(), 0
                turn, label = "your_turn" if self._told else "their_turn", getattr(view, "label", 0)
                if not (isinstance(label, Label) and label.holds(self.canvas.say(turn))):
                    self.stage.tell(turn)
        return super().update(ms)

    def _admire(self, ms: int) -> None:
        if self.session.over() or self.session.trouble:
            if self.session.hidden and not self._shown_over:
                self._shown_over = self.stage.stale = True  # To show the other's secret.
            if self.session.over():
                super()._admire(ms)


SCREEN = LinkedPlay
