"""The screen for a match: it passes input to the view, and the view's moves to the session."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.model.record import FRIEND
from firmware.shell.routes import OVER, PAUSE, STAY, WHOLE_FRAME, Route
from firmware.shell.screen import Screen
from hal.buttons import EXTRA, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.model.rng import Rng
    from firmware.model.session import Session
    from firmware.shell.keys import Keys
    from firmware.shell.stage import Stage
    from firmware.ui.sound import Sound
    from firmware.views.view import View

_ENDING_MS = 1600  # The last position is admired for this long before the result covers it.
_LINGER_MS = 30  # Taking a notice down repaints everything, so the press is shown first.
_GET_READY_MS = 600  # Before a real-time game moves.


class PlayScreen(Screen):
    _aimed = False  # Whether the view has been told of the computer's move.
    _ending_ms = 0
    _fired_ms = 0  # How far into the ending A was last pressed.
    _hint: Any = None  # A firmware.screens.hint.Hint.
    _said: str | None = None  # The last refusal's words.
    _tick_ms = _GET_READY_MS

    def __init__(
        self, stage: Stage, session: Session, keys: Keys, rng: Rng, sound: Sound | None = None
    ) -> None:
        super().__init__(stage)
        self.session = session
        self.match = session.match
        self.real_time = self.match.game.tick_ms > 0
        self._keys = keys
        self._rng = rng
        self._sound = sound or stage.sound
        self._make_view()

    def _make_view(self) -> None:
        game = self.match.game
        self.setting_up = not self.match.rules.ready
        kind = game.setup_view if self.setting_up and game.setup_view else game.view
        self.view: View = kind(self.canvas, self._sound, self.match, self._rng)
        self.name = self.view.screen

    def actions(self) -> list[str]:
        """The match's entries in the pause menu."""
        return list(self.view.actions) + ([] if self.setting_up else self.session.aids())

    def act(self, action: str) -> Route | None:
        match = self.match
        if action == "undo":
            point = match.undo_point()
            if point is None:
                self._refuse("no_undo")
            else:
                self._sound.play("undo")
                self.view.animate(None)
                self.leave()
                return Route(STAY, work=self.session.rewind(point))
        elif action == "hint":
            if match.computer_to_move() or self.view.holding:
                self._refuse("not_now")
            else:
                self._move_on()
                self.thought = self._before_hint()
        else:
            reason = self.view.act(action)
            if type(reason) is str:
                self._refuse(reason)
        return None

    def _before_hint(self) -> Iterator[int]:
        """Loaded any sooner, the hint would split the holes of a short heap's opponent."""
        self._hint = load("firmware.screens.hint").Hint(self.stage, self.view)
        self.thought = self._hint.think(self.session)
        yield WHOLE_FRAME

    def _move_on(self) -> None:
        if self._hint:
            self._hint.end()
        self.thought = self._hint = None

    def _refuse(self, reason: str | None) -> None:
        self._sound.play("refuse")
        if reason:
            self._said = reason
            self.stage.tell(reason)

    def busy(self) -> bool:
        match = self.match
        return bool(
            self.view.animation or self.thought or match.rules.result or match.computer_to_move()
        )

    def paint(self) -> None:
        self.view.paint()

    def leave(self) -> None:
        # Whatever comes next may use the opponent, which holds one search at a time.
        self._move_on()
        self._tick_ms = _GET_READY_MS

    def press(self, button: int) -> Route | None:
        if self.match.rules.result:
            self._fired_ms = self._ending_ms
            return Route(OVER) if button == B else None
        if self.stage.notice == self._said:  # It may cover the board.
            self.stage.notice_ms = _LINGER_MS
        self.view._outdated = True
        if button == B:
            self._sound.play("back")
            return None if self.view.back_out() else Route(PAUSE)
        if button == EXTRA:
            actions = self.actions()
            return self.act(actions[0]) if actions else None
        self._offer(self.view.press(button))
        return None

    def click(self, x: int, y: int) -> Route | None:
        if not self.match.rules.result:
            self.view._outdated = True
            self._offer(self.view.click(x, y))
        return None

    def wheel(self, arrow: int) -> None:
        load("firmware.views.pointer").wheel(self.view, arrow)

    def _offer(self, move: int | None) -> None:
        if move is None or self.match.computer_to_move():
            return
        if self.match.rules.legal(move):
            self._play(move)
        else:
            # Words would hide a game that runs on.
            plain = None if self.real_time else self.view.illegal
            self._refuse(self.match.rules.refusal(move) or plain)

    def _play(self, move: int) -> None:
        self._move_on()
        self.session.play(move)
        self.view.played(move)
        self.view._outdated = False

    def update(self, ms: int) -> Route | None:
        match = self.match
        if self.setting_up and match.rules.ready:
            del self.view  # A small heap has no room for both.
            self._make_view()
            return Route(STAY)
        view = self.view
        view.update(ms)
        chosen = self.session.chosen
        if match.rules.result:
            if not view.animation:
                self._admire(ms)
        elif chosen is not None:
            if not view.animation and not view.holding:
                if self._aimed:
                    self._play(chosen)
                else:
                    self._aimed = True
                    view.aim(chosen)
        elif match.computer_to_move():
            self._aimed = False
            self.thought = self.thought or self.session.think()
        elif match.game.tick_ms and not self.setting_up:
            self._tick_ms -= ms
            if self._tick_ms <= 0:
                self._tick_ms = max(self._tick_ms + match.game.tick_ms, 0)
                view.held, view._outdated = self._keys.held, True
                self._offer(view.tick())
        self.name = view.screen
        view.draw(ms)
        if self._hint:
            self._hint.draw()
        if self._ending_ms > _ENDING_MS:
            return Route(OVER, self._ending_ms - self._fired_ms)
        return None

    def _admire(self, ms: int) -> None:
        if not self._ending_ms:
            outcome = self.match.outcome()
            cheer = outcome == 1 and self.match.record.mode == FRIEND
            self._sound.play(("win", "lose", "draw")[0 if cheer else outcome])
        self._ending_ms += max(ms, 1)


SCREEN = PlayScreen
