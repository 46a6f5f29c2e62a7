"""Works a console from a program, in virtual time: for scripts, tests and the link."""

from __future__ import annotations

from binascii import crc32

from firmware.record import NORMAL, Record
from firmware.shell.shell import FRAME_MS, Shell
from hal.buttons import RELEASED
from hal.console import Console
from hal.virtual import VirtualButtons, VirtualClock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from hal.buzzer import Buzzer
    from hal.display import Display
    from hal.serial import Serial
    from hal.storage import Storage

PRESS_MS = 2 * FRAME_MS  # A press is this long, and so is the pause after it.
SETTLE_LIMIT_MS = 600_000


class Remote:
    """A fresh console on these parts. A request that is turned down raises ValueError."""

    def __init__(
        self,
        display: Display,
        buzzer: Buzzer,
        storage: Storage,
        serial: Serial,
        speed: int,
        seed: int,
        added: Sequence[str] = (),
    ) -> None:
        self.buttons = VirtualButtons()
        self.clock = VirtualClock()
        console = Console(display, buzzer, self.buttons, self.clock, storage, serial, speed)
        self.shell = Shell(console, seed, added)
        self.shell.sound.begun = []
        self.after_frame: Callable[[], None] | None = None
        self._owed_ms = 0
        self.shell.step()

    def wait(self, ms: int) -> None:
        self._owed_ms += ms
        while self._owed_ms >= FRAME_MS:
            self._owed_ms -= FRAME_MS
            self.clock.sleep(FRAME_MS)
            # Not `step`, which would cost a board one more frame of its stack.
            self.shell.respond()
            self.shell.work()
            if self.after_frame:
                self.after_frame()

    def push(self, button: int) -> None:
        self.buttons.events.append(button)

    def release(self, button: int) -> None:
        self.buttons.events.append(button + RELEASED)

    def click(self, x: int, y: int) -> None:
        self.buttons.clicks.append((x, y))

    def press(self, button: int, ms: int = PRESS_MS) -> None:
        self.push(button)
        self.wait(ms)
        self.release(button)
        self.wait(PRESS_MS)
        while self.shell.task:
            self.wait(FRAME_MS)

    def settle(self) -> None:
        for _ in range(SETTLE_LIMIT_MS // FRAME_MS):
            if not self.shell.busy():
                return
            self.wait(FRAME_MS)
        raise ValueError(f"still busy after {SETTLE_LIMIT_MS // 1000} s")

    def start(self, game: str, mode: str | None = None, level: str = NORMAL, side: int = 0) -> None:
        self.shell.arcade.start(game, mode, level, side)
        self._finish_task()

    def resume(self, game: str) -> None:
        self.shell.arcade.resume(game)
        self._finish_task()

    def open(self, record: Record) -> None:
        self.shell.arcade.open(record)
        self._finish_task()
        self.shell.arcade.filed = record

    def record(self) -> Record:
        """A copy of the match, which is taken to be going into a file."""
        arcade = self.shell.arcade
        arcade.filed = Record(*arcade.current().match.record.fields())
        return arcade.filed

    def _finish_task(self) -> None:
        shell = self.shell
        shell.refused = False
        while shell.task:
            self.wait(FRAME_MS)
        if shell.refused:
            raise ValueError(shell.error)
        self.wait(2 * PRESS_MS)  # A full board takes a few frames to draw.

    def cursor(self) -> list[int] | None:
        """Where the arrows would move from, or None on a screen with no cursor."""
        play = self.shell.arcade.play
        cursor = play.view.cursor if play and play is self.shell.screen else None
        return list(cursor) if cursor else None

    def pixels(self) -> tuple[bytes, list[int]]:
        """Each pixel's palette index, and the palette."""
        return self.shell.console.display.snapshot(), self.shell.palette

    def state(self) -> dict[str, Any]:
        """What a script sees. `sounds` grows until `forget_sounds`."""
        return state_of(self.shell)

    def forget_sounds(self) -> None:
        self.shell.sound.begun = []


def state_of(shell: Shell) -> dict[str, Any]:
    arcade, display = shell.arcade, shell.console.display
    colours = b"".join(colour.to_bytes(3, "big") for colour in shell.palette)
    state: dict[str, Any] = {
        "screen": shell.screen.name,
        "selected": shell.screen.selection(),
        "game": arcade.name or None,
        "notice": shell.notice,
        "error": shell.error,
        "busy": shell.busy(),
        "sounds": list(shell.sound.begun or ()),
        "frame": crc32(display.snapshot(), crc32(colours)),
    }
    for key in ("cursor", "board", "result", "turn", "moves", "mode", "level"):
        state[key] = None
    if arcade.play:
        match, view = arcade.play.match, arcade.play.view
        state["cursor"] = list(view.cursor) if view.cursor else None
        state["board"] = view.board()
        state["result"] = match.rules.result
        state["turn"] = ("first", "second")[match.rules.turn]
        state["moves"] = len(match.movers)
        state["mode"] = match.record.mode
        state["level"] = match.record.level
    return state
