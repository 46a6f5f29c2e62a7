"""WS2812 panels on one pin, through CircuitPython's neopixel_write."""

from __future__ import annotations

from digitalio import DigitalInOut
from neopixel_write import neopixel_write

from hal.drivers.bitmap import BitmapDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from microcontroller import Pin

    from hal.drivers.ws2812_chain import Chain


class Ws2812(BitmapDisplay):
    def __init__(self, pin: Pin, chain: Chain) -> None:
        super().__init__(chain.width, chain.height, memoryview(bytearray(len(chain.data) // 3)))
        self._chain = chain
        starts = range(0, len(self.pixels), self.width)
        self._rows = [self.pixels[start : start + self.width] for start in starts]
        self._line = DigitalInOut(pin)
        self._line.switch_to_output()
        neopixel_write(self._line, chain.data)  # The LEDs keep their last picture over a reset.

    def set_palette(self, colours: Sequence[int]) -> None:
        self._chain.set_palette(colours)

    def show(self) -> None:
        neopixel_write(self._line, self._chain.encode(self._rows))

    def rows(self) -> Iterator[bytes]:
        return map(bytes, self._rows)

    def deinit(self) -> None:
        neopixel_write(self._line, bytes(len(self._chain.data)))
        self._line.deinit()
