"""The hal contracts, on the objects of page/. Bytes cross to JavaScript as hexadecimal text."""

from __future__ import annotations

import errno
import time

from hal.buttons import Buttons
from hal.buzzer import Buzzer
from hal.clock import PERIOD, Clock
from hal.console import Console
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.storage import SIZE, Storage, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any


class PageDisplay(Framebuffer):
    def __init__(self, leds: Any, panel: Any) -> None:
        super().__init__(panel.width, panel.height, panel.darkest, bool(panel.ledColour))
        self._leds = leds
        self._colours = ""

    def set_palette(self, colours: Sequence[int]) -> None:
        super().set_palette(colours)
        self._colours = "".join([f"{colour:06x}" for colour in colours])

    def show(self) -> None:
        super().show()
        self._leds.show(self.pixels.hex(), self._colours)


class PageBuzzer(Buzzer):
    def __init__(self, speaker: Any) -> None:
        self._speaker = speaker

    def tone(self, hertz: int) -> None:
        self._speaker.tone(hertz)


class PageButtons(Buttons):
    def __init__(self, controls: Any) -> None:
        self._controls = controls

    def poll(self) -> int | None:
        event: int | None = self._controls.poll()
        return event

    def scan(self) -> None:
        self._controls.scanGamepads()

    def click(self) -> tuple[int, int] | None:
        pixel = self._controls.click()
        return None if pixel is None else (pixel.x, pixel.y)


class PageClock(Clock):
    def __init__(self, performance: Any) -> None:
        self._performance = performance

    def now(self) -> int:
        return int(self._performance.now()) % PERIOD

    def sleep(self, ms: int) -> None:
        time.sleep(ms / 1000)


class PageStorage(Storage):
    """Other tabs write it too. The store reads it again before each change, as it does a file."""

    def __init__(self, saves: Any) -> None:
        self._saves = saves

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        stored = self._saves.read()
        if stored is None:
            raise OSError(errno.EACCES)
        return bytes.fromhex(stored)[start:end]

    def replace(self, parts: Iterable[bytes]) -> None:
        data = b"".join(parts)
        checked(len(data))
        if not self._saves.write(data.hex() or ""):  # MicroPython's b"".hex() is bytes.
            raise OSError(errno.EACCES)


class PageSerial(Serial):
    """Error reports go to the browser's developer console."""

    def write(self, text: str) -> None:
        print(text, end="")


def build_console(page: Any, panel: Any) -> Console:
    return Console(
        PageDisplay(page.leds, panel),
        PageBuzzer(page.speaker),
        PageButtons(page.controls),
        PageClock(page.performance),
        PageStorage(page.saves),
        PageSerial(),
        panel.speed,
    )
