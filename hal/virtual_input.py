"""A clock and buttons that a program works. A board under test needs no other virtual part."""

from __future__ import annotations

from hal.buttons import Buttons
from hal.clock import PERIOD, Clock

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
