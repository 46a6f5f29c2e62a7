"""The screen for a match: it passes input to the view, and the view's moves to the session."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.model.record import FRIEND
from firmware.shell.routes import OVER, PAUSE, STAY, Route
from firmware.shell.screen import Screen
from hal.buttons import EXTRA, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.rng import Rng
    from firmware.model.session import Session
    from firmware.shell.keys import Keys
    from firmware.shell.stage import Stage
    from firmware.ui.sound import Sound
    from firmware.views.view import View

_ENDING_MS = 1600  # The last position is admired for this long before the result covers it.
_GET_READY_MS = 600  # Before a real-time game moves.


class PlayScreen(Screen):
    _aimed = False  # Whether the view has been told of the computer's move.
    _ending_ms = 0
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
            self._sound.play("refuse" if point is None else "undo")
            if point is not None:
                self.view.animate(None)
                self.leave()
                return Route(STAY, work=self.session.rewind(point))
        elif action != "hint":
            self.view.act(action)
        elif match.computer_to_move() or self.view.holding:
            self._sound.play("refuse")
        else:
            self.stage.tell("thinking")
            self.thought = self._hinting()
        return None

    def _hinting(self) -> Iterator[int]:
        yield from self.session.hint()
        assert self.session.opponent
        self._sound.play("hint")
        self.view.suggest(self.session.opponent.move)
        self.stage.tell(None)

    def busy(self) -> bool:
        match = self.match
        return bool(
            self.view.animation or self.thought or match.rules.result or match.computer_to_move()
        )

    def paint(self) -> None:
        self.view.paint()

    def leave(self) -> None:
        # Whatever comes next may use the opponent, which holds one search at a time.
        self.thought = None
        self._tick_ms = _GET_READY_MS

    def press(self, button: int) -> Route | None:
        if self.match.rules.result:
            return Route(OVER) if button == B else None
        if button == B:
            self._sound.play("back")
            return None if self.view.back_out() else Route(PAUSE)
        if button == EXTRA:
            actions = self.actions()
            return self.act(actions[0]) if actions else None
        self._offer(self.view.press(button))
        return None

    def click(self, x: int, y: int) -> None:
        if not self.match.rules.result:
            self._offer(self.view.click(x, y))

    def wheel(self, arrow: int) -> None:
        load("firmware.views.pointer").wheel(self.view, arrow)

    def _offer(self, move: int | None) -> None:
        if move is None or self.match.computer_to_move():
            return
        if self.match.rules.legal(move):
            self._play(move)
        else:
            self._sound.play("refuse")
            reason = self.match.rules.refusal(move)
            if reason:
                self.stage.tell(reason)

    def _play(self, move: int) -> None:
        self.thought = None
        self.session.play(move)
        self.view.played(move)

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
                view.held = self._keys.held
                self._offer(view.tick())
        self.name = view.screen
        view.draw(ms)
        return Route(OVER) if self._ending_ms > _ENDING_MS else None

    def _admire(self, ms: int) -> None:
        if not self._ending_ms:
            outcome = self.match.outcome()
            cheer = outcome == 1 and self.match.record.mode == FRIEND
            self._sound.play(("win", "lose", "draw")[0 if cheer else outcome])
        self._ending_ms += max(ms, 1)


SCREEN = PlayScreen
