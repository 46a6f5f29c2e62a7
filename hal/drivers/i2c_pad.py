"""For pads on an I2C bus, which may be pulled out and plugged in again at any time."""

from __future__ import annotations

from hal.drivers.sampled import SampledButtons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from hal.clock import Clock
    from hal.drivers.i2c_bus import Bus

_RETRY_SAMPLES = 10
SETUP_MS = 10  # A pad may be busy for some of this after each command of its setup.


class I2cPad(SampledButtons):
    """Subclass this, give `setup` and write `read`. A pad that is absent holds nothing."""

    setup: tuple[bytes, ...]  # Written to a pad that has just come, one at each sample.

    def __init__(self, bus: Bus, address: int, clock: Clock) -> None:
        self._bus = bus
        self.address = address
        self._step = 0  # Of the setup. Below 0, it counts up to the next attempt.
        for _ in self.setup:  # Now, to tell whether a button is held from the start.
            self.sample()
            clock.sleep(SETUP_MS)
        super().__init__(clock)

    def send(self, i2c: I2C, command: bytes) -> None:
        """One of `setup`."""
        i2c.writeto(self.address, command)

    def read(self, i2c: I2C) -> int:
        """As `sample`. Raise OSError if the pad has gone, or needs its setup again."""
        raise NotImplementedError

    def sample(self) -> int:
        step = self._step
        try:
            if step == len(self.setup):
                return self.read(self._bus.open())
            if step >= 0:
                self.send(self._bus.open(), self.setup[step])
            self._step = step + 1
        except OSError as error:
            self._bus.failed(error)
            self._step = -_RETRY_SAMPLES
        return 0

    def deinit(self) -> None:
        self._bus.close()
