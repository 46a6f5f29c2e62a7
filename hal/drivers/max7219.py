"""A chain of MAX7219 modules of 8x8 LEDs, on SPI."""

from __future__ import annotations

from digitalio import DigitalInOut

from hal.drivers.mono import MonoDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import SPI
    from microcontroller import Pin

_HERTZ = 1_000_000  # A tenth of the chip's limit, for the sake of long wires.
_DIGIT_0, _DECODE, _INTENSITY, _SCAN_LIMIT, _RUNNING, _LAMP_TEST = 1, 9, 10, 11, 12, 15


class Max7219(MonoDisplay):
    """`memory` holds each module's eight digits, from the module nearest the board."""

    def __init__(
        self, spi: SPI, select: Pin, width: int, height: int, places: bytes, brightest: int
    ) -> None:
        super().__init__(width, height, places, width * height // 8, brightest)
        self._message = bytearray(2 * len(self.memory) // 8)
        self._select = DigitalInOut(select)
        self._select.switch_to_output(True)
        self._spi = spi
        spi.try_lock()
        spi.configure(baudrate=_HERTZ)
        self.show()

    def show(self) -> None:
        self.pack()
        memory, message = self.memory, self._message
        for digit in range(8):
            source = len(memory) + digit  # What is sent first travels furthest.
            for at in range(0, len(message), 2):
                source -= 8
                message[at] = _DIGIT_0 + digit
                message[at + 1] = memory[source]
            self._send(message)
        if not self.configured:  # After the picture, so that a chip never shows what it woke with.
            self.configured = True
            self._tell_all(_LAMP_TEST, 0)
            self._tell_all(_SCAN_LIMIT, 7)
            self._tell_all(_DECODE, 0)
            self._tell_all(_INTENSITY, self.intensity)
            self._tell_all(_RUNNING, 1)

    def deinit(self) -> None:
        super().deinit()
        self._select.deinit()
        self._spi.deinit()

    def _tell_all(self, register: int, value: int) -> None:
        self._send(bytes((register, value)) * (len(self._message) // 2))

    def _send(self, message: bytes | bytearray) -> None:
        self._select.value = False
        self._spi.write(message)
        self._select.value = True
