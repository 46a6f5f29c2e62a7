"""Stepping through a game: left and right by one move, up and down by ten, A to play on."""

from __future__ import annotations

from firmware.screens.guard import guard
from firmware.shell.screen import Screen
from firmware.ui.colours import DIM, ORANGE
from hal.buttons import LEFT, RIGHT, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.shell.shell import Shell

_STRIDES = (-10, 10, -1, 1)  # For UP, DOWN, LEFT and RIGHT.


class Replay(Screen):
    name = "replay"

    def __init__(self, shell: Shell, back: Screen) -> None:
        super().__init__(shell)
        play = shell.arcade.current()
        self._match, self._view = play.match, play.view
        self._total = len(play.match.record.moves)
        shell.tell("replay_keys")

    def paint(self) -> None:
        self._view.caption = f"{len(self._match.movers)}/{self._total}"
        self._view.paint()

    def update(self, ms: int) -> None:
        self._view.update(ms)
        self._view.draw(ms)
        canvas = self.canvas
        if canvas.changed:
            done = canvas.width * len(self._match.movers) // self._total
            canvas.fill(0, canvas.height - 1, done, 1, ORANGE)
            canvas.fill(done, canvas.height - 1, canvas.width - done, 1, DIM)

    def press(self, button: int) -> None:
        shell, shown = self.shell, len(self._match.movers)
        shell.tell(None)
        if button == B or (button == A and shown == self._total):
            shell.task = self._close()
        elif button == A:
            guard(shell, self._match.record.game, self._play_on)
        elif button <= RIGHT:
            wanted = min(max(shown + _STRIDES[button], 0), self._total)
            shell.sound.play("refuse" if wanted == shown else "tick")
            shell.task = self._step(wanted)

    def click(self, x: int, y: int) -> None:
        self.press(LEFT if 2 * x < self.canvas.width else RIGHT)

    def _step(self, count: int) -> Iterator[int]:
        yield from self._match.seek(count)
        self.shell.go(self)

    def _play_on(self) -> None:
        self._match.cut()
        self.shell.task = self.shell.arcade.present(self._match)

    def _close(self) -> Iterator[int]:
        yield from self._match.seek(self._total)
        yield from self.shell.arcade.present(self._match)
