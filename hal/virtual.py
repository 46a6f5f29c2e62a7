"""Parts that a program works instead of a person: for scripts, tests and the link."""

from __future__ import annotations

from hal.buttons import Buttons
from hal.buzzer import Buzzer
from hal.clock import PERIOD, Clock
from hal.storage import SIZE, Storage

# A board's clock first wraps a minute after power-on; this one does so sooner.
START_MS = PERIOD - 1500


class VirtualClock(Clock):
    """Time passes only in `sleep`."""

    def __init__(self, start: int = START_MS) -> None:
        self._now = start

    def now(self) -> int:
        return self._now

    def sleep(self, ms: int) -> None:
        self._now = (self._now + ms) % PERIOD


class VirtualButtons(Buttons):
    def __init__(self) -> None:
        self.events: list[int] = []
        self.clicks: list[tuple[int, int]] = []

    def poll(self) -> int | None:
        return self.events.pop(0) if self.events else None

    def click(self) -> tuple[int, int] | None:
        return self.clicks.pop(0) if self.clicks else None


class VirtualBuzzer(Buzzer):
    def __init__(self) -> None:
        self.hertz = 0

    def tone(self, hertz: int) -> None:
        self.hertz = hertz


class MemoryStorage(Storage):
    def __init__(self, data: bytes = b"") -> None:
        self._data = data

    def read(self) -> bytes:
        return self._data

    def replace(self, data: bytes) -> None:
        if len(data) > SIZE:
            raise ValueError(f"{len(data)} bytes do not fit in {SIZE}")
        self._data = bytes(data)
