"""WS2812 panels on one pin, through CircuitPython's neopixel_write."""

from __future__ import annotations

from digitalio import DigitalInOut
from neopixel_write import neopixel_write

from hal.drivers.indexed import IndexedDisplay
from hal.storage import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from microcontroller import Pin

    from hal.drivers.ws2812_chain import Chain


class Ws2812(IndexedDisplay):
    def __init__(self, pin: Pin, chain: Chain) -> None:
        # In one block with the LEDs' bytes, which spares the storage a block of its own.
        sent, area = len(chain.data), chain.width * chain.height
        self.spare = block = memoryview(bytearray(max(sent + area, SIZE)))
        chain.data = block[:sent]
        super().__init__(chain.width, chain.height, block[sent : sent + area])
        self._chain = chain
        self._line = DigitalInOut(pin)
        self._line.switch_to_output()
        neopixel_write(self._line, chain.data)  # The LEDs keep their last picture over a reset.

    def set_palette(self, colours: Sequence[int]) -> None:
        self._chain.set_palette(colours)

    def show(self) -> None:
        neopixel_write(self._line, self._chain.encode(self.lines))

    def suspend(self, suspended: bool) -> None:
        self._chain.rescale()

    def deinit(self) -> None:
        self.set_palette(())
        self.show()
        self._line.deinit()
