"""Works a console from a program, in virtual time: for scripts and tests."""

from __future__ import annotations

from firmware.host.state import state_of
from firmware.host.steps import PRESS_MS, Steps
from firmware.model.record import NORMAL, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class Remote(Steps):
    """Runs each of the steps to its end."""

    def wait(self, ms: int) -> None:
        _finish(self.waiting(ms))

    def press(self, button: int, ms: int = PRESS_MS) -> None:
        _finish(self.pressing(button, ms))

    def settle(self) -> None:
        _finish(self.settling())

    def start(
        self,
        game: str,
        mode: str | None = None,
        level: str = NORMAL,
        side: int = 0,
        options: dict[str, str] | None = None,
    ) -> None:
        """`options` are the game's own."""
        _finish(self.starting(game, mode, level, side, options))

    def resume(self, game: str) -> None:
        _finish(self.resuming(game))

    def open(self, record: Record) -> None:
        _finish(self.opening(record))

    def record(self) -> Record:
        """A copy of the match, which is taken to be going into a file."""
        self.shell.arcade.export()
        return self.shell.arcade.current().filed().copy()

    def pixels(self) -> tuple[bytes, list[int]]:
        """Each pixel's palette index, and the palette."""
        return self.shell.console.display.snapshot(), self.shell.stage.palette

    def state(self) -> dict[str, Any]:
        """What a script sees. `sounds` grows until `forget_sounds`."""
        return state_of(self.shell)


def _finish(step: Iterator[None]) -> None:
    for _ in step:
        pass
