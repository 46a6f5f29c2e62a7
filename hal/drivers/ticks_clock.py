"""CircuitPython's own millisecond counter, which wraps as the contract does."""

from time import sleep

from supervisor import ticks_ms

from hal.clock import Clock


class TicksClock(Clock):
    def now(self) -> int:
        return ticks_ms()

    def sleep(self, ms: int) -> None:
        sleep(ms / 1000)
