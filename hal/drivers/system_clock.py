"""The computer's own time, for the desktop and the Raspberry Pi. It needs CPython."""

import time

from hal.clock import PERIOD, Clock


class SystemClock(Clock):
    def now(self) -> int:
        return time.monotonic_ns() // 1_000_000 % PERIOD

    def sleep(self, ms: int) -> None:
        time.sleep(ms / 1000)
