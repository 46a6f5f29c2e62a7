"""CircuitPython's own millisecond counter, which wraps as the contract does."""

from supervisor import ticks_ms

from hal.clock import Clock, elapsed


class TicksClock(Clock):
    def now(self) -> int:
        return ticks_ms()

    def sleep(self, ms: int) -> None:
        # Not time.sleep: an emulated RP2040 can miss the tick that should wake it, and then
        # sleeps for ever. Beside the LEDs, the current that sleeping would save is nothing.
        began = ticks_ms()
        while elapsed(began, ticks_ms()) < ms:
            pass
