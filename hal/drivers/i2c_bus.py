"""An I2C bus that several parts share, and that outlives a part being pulled out."""

from __future__ import annotations

from errno import ETIMEDOUT

from busio import I2C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class Bus:
    """Take `open()` for each use, and hand `failed` the OSError of any transfer."""

    def __init__(self, scl: Pin, sda: Pin, hertz: int) -> None:
        self.scl = scl
        self._sda = sda
        self._hertz = hertz
        self._i2c: I2C | None = None
        try:
            self.open()  # Now, so that pins that cannot do I2C stop the start-up.
        except OSError:
            pass

    def open(self) -> I2C:
        """The bus, locked. Raises OSError if nothing is on it."""
        if self._i2c is None:
            try:
                self._i2c = I2C(self.scl, self._sda, frequency=self._hertz)
            except RuntimeError:
                raise OSError("nothing is on the I2C bus") from None
            self._i2c.try_lock()
        return self._i2c

    def failed(self, error: OSError) -> None:
        """A part takes its pull-up resistors with it, and each transfer may then wait for a second.

        Opening afresh finds that at once. Nothing else is worth a new bus: up to CircuitPython
        10.0.3, an ESP32 loses some RAM with each.
        """
        if error.errno == ETIMEDOUT:
            self.close()

    def close(self) -> None:
        if self._i2c is not None:
            self._i2c.deinit()
            self._i2c = None


_buses: list[Bus] = []


def bus_on(scl: Pin, sda: Pin, hertz: int) -> Bus:
    for bus in _buses:
        if bus.scl is scl:
            return bus
    _buses.append(Bus(scl, sda, hertz))
    return _buses[-1]
