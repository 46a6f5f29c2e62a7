"""HT16K33 backpacks on I2C, at addresses that follow one another."""

from __future__ import annotations

from hal.drivers.mono import MonoDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.drivers.i2c_bus import Bus

_RAM = 16
_OSCILLATOR_ON, _DISPLAY_ON, _DIMMING = 0x21, 0x81, 0xE0


class Ht16k33(MonoDisplay):
    """`memory` holds each chip's RAM, in the order of `addresses`."""

    def __init__(
        self,
        bus: Bus,
        addresses: tuple[int, ...],
        width: int,
        height: int,
        places: bytes,
        brightest: int,
    ) -> None:
        super().__init__(width, height, places, _RAM * len(addresses), brightest)
        self._bus = bus
        self._addresses = addresses
        self._message = bytearray(1 + _RAM)  # The first byte is where in RAM to begin.
        for chip, address in enumerate(addresses):
            try:
                self._send(chip)
            except OSError:
                raise OSError("no HT16K33 answers at the address " + hex(address)) from None

    def show(self) -> None:
        self.pack()
        try:
            for chip in range(len(self._addresses)):
                self._send(chip)
            self.configured = True
        except OSError as error:  # A loose wire should not end the game.
            self._bus.failed(error)
            self.configured = False  # The chip may have been reset.

    def deinit(self) -> None:
        super().deinit()
        self._bus.close()

    def _send(self, chip: int) -> None:
        i2c, address = self._bus.open(), self._addresses[chip]
        self._message[1:] = self.memory[chip * _RAM : (chip + 1) * _RAM]
        i2c.writeto(address, self._message)
        if not self.configured:
            for command in (_OSCILLATOR_ON, _DIMMING | self.intensity, _DISPLAY_ON):
                i2c.writeto(address, bytes((command,)))
