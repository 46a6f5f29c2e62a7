"""The screen for a match: it passes input to the view, and gives the computer its turns."""

from __future__ import annotations

from firmware.record import FRIEND, HARD
from firmware.shell.screen import Screen
from hal.buttons import EXTRA, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.match import Match
    from firmware.shell.shell import Shell
    from firmware.ui.sound import Sound
    from firmware.view import View

_ENDING_MS = 1600  # The last position is admired for this long before the result covers it.
_GET_READY_MS = 600  # Before a real-time game moves.


class PlayScreen(Screen):
    def __init__(self, shell: Shell, match: Match, sound: Sound) -> None:
        super().__init__(shell)
        self.match = match
        self._sound = sound
        self._chosen: int | None = None  # The computer's move, until it is made.
        self._aimed = False
        self._ending_ms = 0
        self._tick_ms = _GET_READY_MS
        self.real_time = match.game.tick_ms > 0
        self._make_view()

    def _make_view(self) -> None:
        game = self.match.game
        self._setting_up = not self.match.rules.ready
        kind = game.setup_view if self._setting_up and game.setup_view else game.view
        self.view: View = kind(self.canvas, self._sound, self.match, self.shell.rng)
        self.name = self.view.screen

    def actions(self) -> list[str]:
        """The game's own entries in the pause menu."""
        game, actions = self.match.game, list(self.view.actions)
        if not self._setting_up:
            actions += ["undo"] * (game.undo and not self.match.overlong)
            actions += ["hint"] * (game.opponent is not None)
        return actions

    def act(self, action: str) -> None:
        match = self.match
        if action == "undo":
            point = match.undo_point()
            self._sound.play("refuse" if point is None else "undo")
            if point is not None:
                self.view.animate(None)
                self.shell.task = self._undo(point)
        elif action != "hint":
            self.view.act(action)
        elif match.computer_to_move() or self.view.holding:
            self._sound.play("refuse")
        else:
            self.shell.tell("thinking")
            self.thought = self._hint()

    def _undo(self, point: int) -> Iterator[int]:
        self.thought = self._chosen = None
        self._tick_ms = _GET_READY_MS
        yield from self.match.seek(point)
        self.match.cut()
        self.shell.go(self)

    def _hint(self) -> Iterator[int]:
        opponent = self.shell.arcade.opponent()
        yield from opponent.think(self.match.rules.visible(), HARD)
        self.match.assist()
        self._sound.play("hint")
        self.view.suggest(opponent.move)
        self.shell.tell(None)

    def _think(self) -> Iterator[int]:
        opponent = self.shell.arcade.opponent()
        yield from opponent.think(self.match.rules.visible(), self.match.record.level)
        if not self.match.rules.legal(opponent.move):
            raise ValueError(f"the opponent chose the illegal move {opponent.move}")
        self._chosen, self._aimed = opponent.move, False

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

    def press(self, button: int) -> None:
        if self.match.rules.result:
            if button == B:
                self.end()
        elif button == B:
            self._sound.play("back")
            self.shell.arcade.show("pause")
        elif button == EXTRA:
            actions = self.actions()
            if actions:
                self.act(actions[0])
        else:
            self._offer(self.view.press(button))

    def click(self, x: int, y: int) -> None:
        if not self.match.rules.result:
            self._offer(self.view.click(x, y))

    def _offer(self, move: int | None) -> None:
        if move is None or self.match.computer_to_move():
            return
        if self.match.rules.legal(move):
            self._play(move)
        else:
            self._sound.play("refuse")

    def _play(self, move: int) -> None:
        self.thought = self._chosen = None
        self.match.play(move)
        self.view.played(move)

    def update(self, ms: int) -> None:
        match, view = self.match, self.view
        if self._setting_up and match.rules.ready:
            self._make_view()
            self.shell.go(self)
            return
        view.update(ms)
        if match.rules.result:
            if not view.animation:
                self._admire(ms)
        elif self._chosen is not None:
            if not view.animation and not view.holding:
                if self._aimed:
                    self._play(self._chosen)
                else:
                    self._aimed = True
                    view.aim(self._chosen)
        elif match.computer_to_move():
            self.thought = self.thought or self._think()
        elif match.game.tick_ms and not self._setting_up:
            self._tick_ms -= ms
            if self._tick_ms <= 0:
                self._tick_ms = max(self._tick_ms + match.game.tick_ms, 0)
                view.held = self.shell.keys.held
                self._offer(view.tick())
        self.name = view.screen
        view.draw(ms)

    def _admire(self, ms: int) -> None:
        if not self._ending_ms:
            outcome = self.match.outcome()
            cheer = outcome == 1 and self.match.record.mode == FRIEND
            self._sound.play(("win", "lose", "draw")[0 if cheer else outcome])
        self._ending_ms += max(ms, 1)
        if self._ending_ms > _ENDING_MS:
            self.end()

    def end(self) -> None:
        self.shell.arcade.show("over")
