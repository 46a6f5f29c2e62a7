"""What plugs into a Wii remote: a Nunchuk, or a Classic, NES Mini or SNES Mini pad."""

from __future__ import annotations

from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from hal.drivers.i2c_pad import I2cPad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

_ASK, _IDENTIFY = b"\x00", b"\xfa"
_NUNCHUK_BYTES, _CLASSIC_BYTES = 6, 8
# Each key is low when pressed. A Nunchuk's are in its last byte, and a Classic's in two.
_Z, _C = 1, 2
_CLASSIC_KEYS = (
    (0x0001, UP),
    (0x4000, DOWN),
    (0x0002, LEFT),
    (0x8000, RIGHT),
    (0x0010, A),
    (0x0440, B),  # And Start.
    (0x1008, EXTRA),  # Select and X.
)


class Nunchuk(I2cPad):
    setup = (b"\xf0\x55", b"\xfb\x00", _IDENTIFY, _ASK)  # The first two turn its encryption off.

    def send(self, i2c: I2C, command: bytes) -> None:
        if command == _ASK:
            identity = bytearray(6)
            i2c.readfrom_into(self.address, identity)
            # A copy of a Nunchuk may answer anything.
            is_classic = identity[2:4] == b"\xa4\x20" and identity[5] == 1
            self._answer = bytearray(_CLASSIC_BYTES if is_classic else _NUNCHUK_BYTES)
        super().send(i2c, command)

    def read(self, i2c: I2C) -> int:
        # It takes 2 ms to answer, so each sample collects what the last one asked for.
        answer = self._answer
        i2c.readfrom_into(self.address, answer)
        i2c.writeto(self.address, _ASK)
        if answer[2] == answer[3] == answer[4] == answer[5] and answer[5] in (0, 255):
            raise OSError("the pad has lost its setup")
        if len(answer) == _CLASSIC_BYTES:
            return self._classic(answer)
        up = answer[5]
        buttons = (0 if up & _Z else 1 << A) | (0 if up & _C else 1 << B)
        return buttons | self.leaning(answer[0] - 128, 128 - answer[1])

    def _classic(self, answer: bytearray) -> int:
        """It has two formats, and a copy may name the wrong one. The short one ends in zeros."""
        if answer[6] & 1:  # No key has this bit.
            held, at = self.leaning(answer[0] - 128, 128 - answer[2]), 6
        else:
            held, at = self.leaning((answer[0] & 63) * 4 - 128, 128 - (answer[1] & 63) * 4), 4
        down = (answer[at] << 8 | answer[at + 1]) ^ 0xFFFF
        for keys, button in _CLASSIC_KEYS if down else ():
            if down & keys:
                held |= 1 << button
        return held
