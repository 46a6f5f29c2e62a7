"""WS2812 panels on one pin, through CircuitPython's neopixel_write."""

from __future__ import annotations

from digitalio import DigitalInOut
from neopixel_write import neopixel_write

from hal.drivers.indexed import IndexedDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from microcontroller import Pin

    from hal.drivers.ws2812_chain import Chain


class Ws2812(IndexedDisplay):
    def __init__(self, pin: Pin, chain: Chain) -> None:
        super().__init__(chain.width, chain.height)
        self._chain = chain
        self._line = DigitalInOut(pin)
        self._line.switch_to_output()
        neopixel_write(self._line, chain.data)  # The LEDs keep their last picture over a reset.

    def set_palette(self, colours: Sequence[int]) -> None:
        self._chain.set_palette(colours)

    def show(self) -> None:
        neopixel_write(self._line, self._chain.encode(self.lines))

    def deinit(self) -> None:
        self.set_palette(())
        self.show()
        self._line.deinit()
