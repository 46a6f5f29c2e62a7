"""Adafruit's Mini Gamepad: its stick is the arrows, Start is a second B, and X is EXTRA."""

from __future__ import annotations

from microcontroller import delay_us

from hal.buttons import EXTRA, A, B
from hal.drivers.i2c_pad import SETUP_MS, I2cPad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from hal.clock import Clock
    from hal.drivers.i2c_bus import Bus

# Its chip runs Adafruit's seesaw: write a register's two bytes, wait, and read it, big-endian.
_PINS = b"\x00\x01\x00\x62"  # Start is pin 16, X is 6, A is 5 and B is 1.
_LOW_PINS = 0x62
_AS_INPUTS, _PULL, _PULL_UP, _NOTE_CHANGES = b"\x01\x03", b"\x01\x0b", b"\x01\x05", b"\x01\x08"
_LEVELS, _CHANGES, _STICK_X, _STICK_Y = b"\x01\x04", b"\x01\x0a", b"\x09\x15", b"\x09\x16"
# With the calls round it, about the 250 that Adafruit's Arduino library usually waits. The chip
# also holds the clock while it is busy.
_WAIT_US = 200
_BUTTONS = 1 << A | 1 << B | 1 << EXTRA
_BLIND_MS = 40  # A whole tap may fit between samples this far apart.
_REPLUG_MS = 300  # And the pad may have been out and in again.


class MiniGamepad(I2cPad):
    setup = (_AS_INPUTS + _PINS, _PULL + _PINS, _PULL_UP + _PINS, _NOTE_CHANGES + _PINS, _STICK_Y)

    def __init__(self, bus: Bus, address: int, clock: Clock) -> None:
        self._pins, self._axis = bytearray(4), bytearray(2)
        self._doubtful = _BUTTONS  # Those whose noted changes may be no new ones.
        super().__init__(bus, address, clock)

    def read(self, i2c: I2C) -> int:
        address, axis = self.address, self._axis
        doubtful, self._doubtful = self._doubtful, _BUTTONS  # All of them, should this fail.
        if self.unseen_ms > _BLIND_MS:
            self._catch_up(i2c, doubtful)
        i2c.readfrom_into(address, axis)  # It was asked for earlier, which saves a wait.
        if axis[0] > 3:
            raise OSError("the gamepad is being pulled out")
        y = (axis[0] << 6 | axis[1] >> 2) - 128
        buttons = self._buttons(i2c, _LEVELS, 255)
        i2c.writeto(address, _STICK_X)
        delay_us(_WAIT_US)
        i2c.readfrom_into(address, axis)
        i2c.writeto(address, _STICK_Y)
        self._doubtful = (buttons ^ self.held) & _BUTTONS  # The pad notes a change 3 ms late.
        return buttons | self.leaning(128 - (axis[0] << 6 | axis[1] >> 2), y)

    def _catch_up(self, i2c: I2C, doubtful: int) -> None:
        """Replay the taps that the pad has noted, and ask for the stick afresh."""
        self.report(self.held ^ self._buttons(i2c, _CHANGES, 0) & ~doubtful)
        if self.unseen_ms > _REPLUG_MS:
            for command in self.setup[1:-1]:
                i2c.writeto(self.address, command)
                self.clock.sleep(SETUP_MS)  # An ESP32 lets it hold the clock for only 2 ms.
        i2c.writeto(self.address, _STICK_Y)
        delay_us(_WAIT_US)

    def _buttons(self, i2c: I2C, register: bytes, invert: int) -> int:
        pins = self._pins
        i2c.writeto(self.address, register)
        delay_us(_WAIT_US)
        i2c.readfrom_into(self.address, pins)
        low, start = (pins[3] ^ invert) & _LOW_PINS, (pins[1] ^ invert) & 1
        if not low | start:  # As in most frames.
            return 0
        return (low >> 5 & 1) << A | (low >> 1 & 1 | start) << B | (low >> 6) << EXTRA
