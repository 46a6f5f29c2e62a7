"""The process in which a program runs in virtual time. It goes as far as it is told, and waits."""

import os
import pickle
import random
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import BinaryIO

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.programs.messages import Order, Report
from dotcade.programs.program import Program
from dotcade.programs.running import own_place, run_program
from hal.clock import PERIOD, Clock
from hal.console import Console
from hal.display import PALETTE_SIZE
from hal.drivers.file_storage import FileStorage
from hal.drivers.stderr_serial import StderrSerial
from hal.framebuffer import Framebuffer
from hal.virtual import MemoryStorage, VirtualBuzzer
from hal.virtual_input import START_MS, VirtualButtons

# A loop need not sleep. So time also passes for each so many looks at the clock or the buttons,
# and between two pictures.
_LOOKS_A_MS = 20
_SHOW_MS = 10
_REPORT_S = 0.25  # Even if the program has not got there.


class PacedClock(Clock):
    """The program runs while it has `lived` no longer than is `allowed`."""

    def __init__(self) -> None:
        self.lived: float = 0
        self.allowed = 0
        self.waits = False
        self.turn = threading.Condition()
        self._looks = 0

    def now(self) -> int:
        return (START_MS + int(self.look())) % PERIOD

    def look(self) -> float:
        self._looks += 1
        if self._looks > _LOOKS_A_MS:
            self.sleep(1)
        return self.lived

    def sleep(self, ms: float) -> None:
        if ms <= 0:
            self.look()
            return
        with self.turn:
            self._looks = 0
            self.lived = round(self.lived + ms, 6)
            while self.lived > self.allowed:
                self.waits = True
                self.turn.notify()
                self.turn.wait()


class PacedButtons(VirtualButtons):
    def __init__(self, clock: PacedClock) -> None:
        super().__init__()
        self._clock = clock

    def poll(self) -> int | None:
        self._clock.look()
        return super().poll()


class Panel(Framebuffer):
    """Only what has been shown is on its LEDs."""

    def __init__(self, profile: Profile, clock: PacedClock) -> None:
        super().__init__(profile.width, profile.height, profile.darkest, profile.mono)
        self.lit = self.snapshot(), [0] * PALETTE_SIZE
        self._clock = clock
        self._shown_at = -1.0

    def show(self) -> None:
        if self._clock.lived - self._shown_at < 1:
            self._clock.sleep(_SHOW_MS)
        self._shown_at = self._clock.lived
        if len(self.palette) > PALETTE_SIZE or not all(
            type(colour) is int and 0 <= colour <= 0xFFFFFF for colour in self.palette
        ):
            raise ValueError(f"set_palette takes up to {PALETTE_SIZE} numbers, such as 0xFF8000")
        self.lit = self.snapshot(), [*self.palette, *[0] * (PALETTE_SIZE - len(self.palette))]


class Bench:
    def __init__(
        self, program: Program, profile: Profile, seed: int, data: Path | None, saves: bytes
    ) -> None:
        self._program, self._files = program, program.module_names()
        self._clock = clock = PacedClock()
        self._panel = Panel(profile, clock)
        self._buzzer, self._buttons = VirtualBuzzer(), PacedButtons(clock)
        storage = FileStorage(data) if data else MemoryStorage(saves)
        parts = self._panel, self._buzzer, self._buttons, clock, storage, StderrSerial()
        self._console = Console(*parts, profile.speed)
        self._ending: str | None = None
        random.seed(seed)
        vars(time).update(
            sleep=lambda seconds: clock.sleep(seconds * 1000),
            monotonic=lambda: clock.look() / 1000,
            monotonic_ns=lambda: int(clock.look() * 1_000_000),
        )

    def run(self) -> None:
        ending = ""
        try:
            run_program(self._program, self._console)
        except (UserError, OSError) as error:
            ending = " ".join(str(error).split())
        except SystemExit as stop:
            ending = f"{self._program.main} exited with {stop.code}" if stop.code else ""
        with self._clock.turn:
            self._ending, self._buzzer.hertz = ending, 0
            self._clock.turn.notify()

    def obey(self, order: Order) -> Report:
        clock = self._clock
        with clock.turn:
            self._buttons.events += order.events
            self._buttons.clicks += order.clicks
            clock.allowed = order.until
            if clock.lived <= order.until:
                clock.waits = False
                clock.turn.notify()
            arrived = clock.turn.wait_for(
                lambda: clock.waits or self._ending is not None, _REPORT_S
            )
            busy_at = "" if arrived else self._place()
            return Report(*self._panel.lit, self._buzzer.hertz, clock.lived, busy_at, self._ending)

    def _place(self) -> str:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        return own_place(self._program, self._files, traceback.walk_stack(frame))


def _serve(bench: Bench, orders: BinaryIO, reports: BinaryIO) -> None:
    try:
        while True:
            pickle.dump(bench.obey(pickle.load(orders)), reports)
            reports.flush()
    finally:
        os._exit(0)  # The command has gone, and the program may never end.


def main() -> None:
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # For what the program prints.
    bench = Bench(*pickle.load(orders))
    threading.Thread(target=_serve, args=(bench, orders, reports)).start()
    bench.run()


if __name__ == "__main__":
    main()
