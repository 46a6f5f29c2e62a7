"""Adafruit's Mini Gamepad: its stick is the arrows, Start is a second B, and X is EXTRA."""

from __future__ import annotations

from microcontroller import delay_us

from hal.buttons import EXTRA, A, B
from hal.clock import elapsed
from hal.drivers.i2c_pad import I2cPad
from hal.drivers.sampled import leaning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.clock import Clock
    from hal.drivers.i2c_bus import Bus

# Its chip runs Adafruit's seesaw: write a register's two bytes, wait, and read it, big-endian.
_PINS = b"\x00\x01\x00\x62"  # Start is pin 16, X is 6, A is 5 and B is 1.
_AS_INPUTS, _PULL, _PULL_UP, _NOTE_CHANGES = b"\x01\x03", b"\x01\x0b", b"\x01\x05", b"\x01\x08"
_LEVELS, _CHANGES, _STICK_X, _STICK_Y = b"\x01\x04", b"\x01\x0a", b"\x09\x15", b"\x09\x16"
_PINS_US, _STICK_US = 250, 500  # The waits of Adafruit's Arduino library.
_BUTTONS = 1 << A | 1 << B | 1 << EXTRA
_BLIND_MS = 50  # A whole tap may fit between samples this far apart.
_REPLUG_MS = 300  # And the pad may have been out and in again.


class MiniGamepad(I2cPad):
    interval_ms = 20
    setup = (_AS_INPUTS + _PINS, _PULL + _PINS, _PULL_UP + _PINS, _NOTE_CHANGES + _PINS, _STICK_Y)

    def __init__(self, bus: Bus, address: int, clock: Clock) -> None:
        self._pins, self._axis = bytearray(4), bytearray(2)
        self._doubtful = _BUTTONS  # Those whose noted changes may be no new ones.
        super().__init__(bus, address, clock)

    def read(self) -> int:
        bus, address, axis = self.bus, self.address, self._axis
        doubtful, self._doubtful = self._doubtful, _BUTTONS  # All of them, should this fail.
        unseen_ms = elapsed(self.sampled, self.clock.now())
        if unseen_ms > _REPLUG_MS:
            bus.write(address, _STICK_Y)
            delay_us(_STICK_US)
        bus.read(address, axis)  # As a rule the last sample asked for it, which saves a wait.
        if axis[0] > 3:
            raise OSError("the gamepad is being pulled out")
        y = (axis[0] << 6 | axis[1] >> 2) - 128
        if unseen_ms > _BLIND_MS:
            self.report(self.held ^ self._buttons(_CHANGES, 0) & ~doubtful)
        if unseen_ms > _REPLUG_MS:
            for command in self.setup[1:-1]:
                bus.write(address, command)
        buttons = self._buttons(_LEVELS, 255)
        self._doubtful = (buttons ^ self.held) & _BUTTONS  # The pad notes a change 3 ms late.
        bus.write(address, _STICK_X)
        delay_us(_STICK_US)
        bus.read(address, axis)
        bus.write(address, _STICK_Y)
        return buttons | leaning(128 - (axis[0] << 6 | axis[1] >> 2), y, self.held)

    def _buttons(self, register: bytes, invert: int) -> int:
        pins = self._pins
        self.bus.write(self.address, register)
        delay_us(_PINS_US)
        self.bus.read(self.address, pins)
        low, start = pins[3] ^ invert, pins[1] ^ invert
        return (low >> 5 & 1) << A | ((low >> 1 | start) & 1) << B | (low >> 6 & 1) << EXTRA
