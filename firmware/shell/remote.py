"""Works a console from a program, in virtual time: for scripts, tests and the link."""

from __future__ import annotations

from firmware.game import all_chosen
from firmware.record import NORMAL, Record
from firmware.shell.shell import FRAME_MS, Shell
from firmware.view import HANDOVER
from hal.buttons import RELEASED, A
from hal.console import Console
from hal.virtual import VirtualButtons, VirtualClock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from firmware.shell.routes import Route
    from hal.buzzer import Buzzer
    from hal.display import Display
    from hal.line import Line
    from hal.serial import Serial
    from hal.storage import Storage

PRESS_MS = 2 * FRAME_MS  # A press is this long, and so is the pause after it.
SETTLE_LIMIT_MS = 600_000


class Remote:
    """A fresh console on these parts. A request that is turned down raises ValueError.

    Each step that takes time has a generator behind it, which yields after every frame. The link
    runs those: it can pause them to answer, and they take none of a board's stack.
    """

    def __init__(
        self,
        display: Display,
        buzzer: Buzzer,
        storage: Storage,
        serial: Serial,
        speed: int,
        seed: int,
        added: Sequence[str] = (),
        work_per_frame: int | None = None,
        line: Line | None = None,
    ) -> None:
        self.buttons = VirtualButtons()
        self.clock = VirtualClock()
        console = Console(display, buzzer, self.buttons, self.clock, storage, serial, speed)
        console.line = line
        self.shell = Shell(console, seed, added)
        self.shell.work_per_frame = work_per_frame or self.shell.work_per_frame
        self.shell.stage.sound.begun = []
        self.after_frame: Callable[[], None] | None = None
        self._owed_ms = 0
        self.shell.step()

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

    def waiting(self, ms: int) -> Iterator[None]:
        self._owed_ms += ms
        while self._owed_ms >= FRAME_MS:
            self._owed_ms -= FRAME_MS
            self.clock.sleep(FRAME_MS)
            # Not `step`, which would cost a board one more frame of its stack.
            self.shell.respond()
            self.shell.work()
            if self.after_frame:
                self.after_frame()
            yield

    def pressing(self, button: int, ms: int = PRESS_MS) -> Iterator[None]:
        self.push(button)
        yield from self.waiting(ms)
        self.release(button)
        yield from self.waiting(PRESS_MS)
        while self.shell.router.task:
            yield from self.waiting(FRAME_MS)

    def settling(self) -> Iterator[None]:
        for _ in range(SETTLE_LIMIT_MS // FRAME_MS):
            if not self.shell.busy():
                return
            yield from self.waiting(FRAME_MS)
        raise ValueError(f"still busy after {SETTLE_LIMIT_MS // 1000} s")

    def starting(
        self,
        game: str,
        mode: str | None,
        level: str,
        side: int,
        options: dict[str, str] | None = None,
    ) -> Iterator[None]:
        chosen = all_chosen(mode, level, side, options)
        yield from self._following(self.shell.arcade.start(game, chosen))
        if self.shell.router.screen.name == HANDOVER:  # Skipped like the menus.
            yield from self.pressing(A)

    def resuming(self, game: str) -> Iterator[None]:
        yield from self._following(self.shell.arcade.resume(game))

    def opening(self, record: Record) -> Iterator[None]:
        yield from self._following(self.shell.arcade.open(record))
        if self.shell.arcade.session:
            self.shell.arcade.in_file = self.shell.store.packer.packed(record)

    def _following(self, route: Route) -> Iterator[None]:
        router = self.shell.router
        router.follow(route)
        while router.task:
            yield from self.waiting(FRAME_MS)
        if router.screen.refusal:
            raise ValueError(router.screen.error)
        yield from self.waiting(2 * PRESS_MS)  # A full board takes a few frames to draw.

    def push(self, button: int) -> None:
        self.buttons.events.append(button)

    def release(self, button: int) -> None:
        self.buttons.events.append(button + RELEASED)

    def click(self, x: int, y: int) -> None:
        self.buttons.clicks.append((x, y))

    def record(self) -> Record:
        """A copy of the match, which is taken to be going into a file."""
        self.shell.arcade.export()
        return self.shell.arcade.current().filed().copy()

    def cursor(self) -> list[int] | None:
        """Where the arrows would move from, or None on a screen with no cursor."""
        play = self.shell.router.play
        cursor = play.view.cursor if play and play is self.shell.router.screen else None
        return list(cursor) if cursor else None

    def pixels(self) -> tuple[bytes, list[int]]:
        """Each pixel's palette index, and the palette."""
        return self.shell.console.display.snapshot(), self.shell.stage.palette

    def tone(self) -> int:
        """The pitch that is sounding, or 0."""
        return self.shell.stage.sound.hertz

    def state(self) -> dict[str, Any]:
        """What a script sees. `sounds` grows until `forget_sounds`."""
        from firmware.shell.state import state_of  # A board has it only while it answers.

        return state_of(self.shell)

    def forget_sounds(self) -> None:
        self.shell.stage.sound.begun = []


def _finish(step: Iterator[None]) -> None:
    for _ in step:
        pass
