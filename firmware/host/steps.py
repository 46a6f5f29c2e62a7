"""A console in virtual time, a frame at a time. A host needs only this part of a Remote."""

from __future__ import annotations

from firmware.game import all_chosen
from firmware.shell.shell import FRAME_MS, THINKING_MS, Shell
from firmware.views.view import HANDOVER
from hal.buttons import RELEASED, SECOND_PAD, A
from hal.console import Console
from hal.virtual_input import VirtualButtons, VirtualClock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from firmware.model.record import Record
    from firmware.shell.arcade import Lineup
    from hal.buzzer import Buzzer
    from hal.display import Display
    from hal.line import Line
    from hal.serial import Serial
    from hal.storage import Storage

PRESS_MS = 2 * FRAME_MS  # A press is this long, and so is the pause after it.
SETTLE_LIMIT_MS = 600_000


class Steps:
    """A fresh console on these parts. A request that is turned down raises ValueError.

    Each step that takes time is a generator, which yields after every frame. The server can pause
    those to answer, and they take none of a board's stack.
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
        lineup: Lineup = None,
    ) -> None:
        self.buttons = VirtualButtons()
        self.clock = VirtualClock()
        console = Console(display, buzzer, self.buttons, self.clock, storage, serial, speed)
        console.line = line
        self.shell = Shell(console, seed, added, lineup)
        if work_per_frame:
            self.shell.work_per_frame = work_per_frame
            self.shell.arcade.speed = work_per_frame * 1000 // THINKING_MS
        self.shell.stage.sound.begun = []
        self.after_frame: Callable[[], None] | None = None
        self._owed_ms = 0
        self._crashes: list[str] = []
        self._crashed = False
        self.shell.step()

    def waiting(self, ms: int) -> Iterator[None]:
        self._owed_ms += ms
        while self._owed_ms >= FRAME_MS:
            self._owed_ms -= FRAME_MS
            self.clock.sleep(FRAME_MS)
            # Not `step`, which would cost a board one more frame of its stack.
            self.shell.respond()
            self.shell.work()
            self._note_crash()
            if self.after_frame:
                self.after_frame()
            yield

    def _note_crash(self) -> None:
        screen = self.shell.router.screen
        crash = None if screen.refusal else screen.error
        if crash and not self._crashed:
            self._crashes[1:] = [crash]
        self._crashed = bool(crash)

    def take_crashes(self) -> list[str]:
        """What the error screen said of the first and the last since this was last called."""
        crashes, self._crashes = self._crashes, []
        return crashes

    def pressing(self, button: int, ms: int = PRESS_MS) -> Iterator[None]:
        while self.too_soon(button):  # A script knows what it is going to be asked.
            yield from self.waiting(FRAME_MS)
        self.push(button)
        yield from self.waiting(ms)
        self.release(button)
        yield from self.waiting(PRESS_MS)
        while self.shell.router.task:
            yield from self.waiting(FRAME_MS)

    def too_soon(self, button: int) -> bool:
        """Whether this would answer yes to a question that nobody can have read yet."""
        screen = self.shell.router.screen
        return button % SECOND_PAD == A and screen.selection() == "yes" and screen.busy()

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
        yield from self._entering("start_match", game, chosen)
        if self.shell.router.screen.name == HANDOVER:  # Skipped like the menus.
            yield from self.pressing(A)

    def resuming(self, game: str) -> Iterator[None]:
        yield from self._entering("resume_match", game)

    def opening(self, record: Record) -> Iterator[None]:
        yield from self._entering("open_match", record)
        if self.shell.arcade.session:
            self.shell.arcade.note_in_file(record)

    def _entering(self, way: str, *arguments: Any) -> Iterator[None]:
        router = self.shell.router
        router.enter(way, *arguments)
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

    def name_buttons(self, *names: str) -> None:
        self.shell.stage.canvas.button_names = names
        self.shell.stage.stale = True

    def cursor(self) -> list[int] | None:
        """Where the arrows would move from, or None on a screen with no cursor."""
        play = self.shell.router.play
        cursor = play.view.cursor if play and play is self.shell.router.screen else None
        return list(cursor) if cursor else None

    def tone(self) -> int:
        """The pitch that is sounding, or 0."""
        return self.shell.stage.sound.hertz

    def forget_sounds(self) -> None:
        self.shell.stage.sound.begun = []
