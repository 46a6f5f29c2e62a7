"""An I2C bus that several parts share, and that outlives a part being pulled out."""

from __future__ import annotations

from busio import I2C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class Bus:
    """Transfers raise OSError when the part does not answer.

    The bus is then opened afresh. A part takes its pull-up resistors with it: opening finds that
    at once, where each transfer could wait for a second.
    """

    def __init__(self, scl: Pin, sda: Pin, hertz: int) -> None:
        self.scl = scl
        self._sda = sda
        self._hertz = hertz
        self._i2c: I2C | None = None
        try:
            self._open()  # Now, so that pins that cannot do I2C stop the start-up.
        except OSError:
            pass

    def write(self, address: int, data: bytes | bytearray) -> None:
        try:
            (self._i2c or self._open()).writeto(address, data)
        except OSError:
            self.close()
            raise

    def read(self, address: int, into: bytearray) -> None:
        try:
            (self._i2c or self._open()).readfrom_into(address, into)
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        """Release the pins, until the next transfer."""
        if self._i2c:
            self._i2c.deinit()
            self._i2c = None

    def _open(self) -> I2C:
        try:
            self._i2c = i2c = I2C(self.scl, self._sda, frequency=self._hertz)
        except RuntimeError:
            raise OSError("nothing is on the I2C bus") from None
        i2c.try_lock()
        return i2c


_buses: list[Bus] = []


def bus_on(scl: Pin, sda: Pin, hertz: int) -> Bus:
    for bus in _buses:
        if bus.scl is scl:
            return bus
    _buses.append(Bus(scl, sda, hertz))
    return _buses[-1]
