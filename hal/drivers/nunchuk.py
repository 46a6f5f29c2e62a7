"""A Wii Nunchuk: its stick is the arrows, Z is A, and C is B."""

from __future__ import annotations

from hal.buttons import A, B
from hal.drivers.i2c_pad import I2cPad
from hal.drivers.sampled import leaning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from hal.clock import Clock
    from hal.drivers.i2c_bus import Bus

_ASK = b"\x00"
_Z, _C = 1, 2  # In the last byte, low when pressed.


class Nunchuk(I2cPad):
    setup = (b"\xf0\x55", b"\xfb\x00", _ASK)  # The first two turn its encryption off.

    def __init__(self, bus: Bus, address: int, clock: Clock) -> None:
        self._answer = bytearray(6)
        super().__init__(bus, address, clock)

    def read(self, i2c: I2C) -> int:
        # It takes 2 ms to answer, so each sample collects what the last one asked for.
        answer = self._answer
        i2c.readfrom_into(self.address, answer)
        i2c.writeto(self.address, _ASK)
        if answer[2] == answer[3] == answer[4] == answer[5] and answer[5] in (0, 255):
            raise OSError("the Nunchuk has lost its setup")
        up = answer[5]
        buttons = (0 if up & _Z else 1 << A) | (0 if up & _C else 1 << B)
        return buttons | leaning(answer[0] - 128, 128 - answer[1], self.held)
