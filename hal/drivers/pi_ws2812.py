"""WS2812 panels on a Raspberry Pi's SPI port, through Blinka. It needs CPython."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hal.framebuffer import Framebuffer

if TYPE_CHECKING:
    from busio import SPI

    from hal.drivers.ws2812_chain import Chain

# Four SPI bits make one of the LEDs': high for 0.31 µs is a 0, and for 0.94 µs a 1. That is half
# the usual eight, so a 16x16 panel fits the 4096 bytes that Linux sends without a pause.
_HERTZ = 3_200_000
_ZERO, _ONE = 0b1000, 0b1110
_RGBW_ONE = 0b1100  # An SK6812 takes at most 0.75 µs.
_LATCH = bytes(120)  # 300 µs of low, after which the LEDs start from the first again.


def transfer_size(leds: int, channels: int = 3) -> int:
    """The bytes that SPI must send in one piece."""
    return len(_LATCH) + 4 * channels * leds


def _waveforms(one: int) -> list[bytes]:
    pairs = [first << 4 | second for first in (_ZERO, one) for second in (_ZERO, one)]
    return [bytes(pairs[byte >> shift & 3] for shift in (6, 4, 2, 0)) for byte in range(256)]


class SpiWs2812(Framebuffer):
    def __init__(self, spi: SPI, chain: Chain) -> None:
        super().__init__(chain.width, chain.height)
        self._chain = chain
        self._waveforms = _waveforms(_RGBW_ONE if chain.channels == 4 else _ONE)
        pixels = memoryview(self.pixels)
        self._rows = [pixels[at : at + self.width] for at in range(0, len(pixels), self.width)]
        self._spi = spi
        if not spi.try_lock():
            raise OSError("the SPI port is in use")
        spi.configure(baudrate=_HERTZ)
        self._send(chain.data)

    def set_palette(self, colours: Sequence[int]) -> None:
        super().set_palette(colours)
        self._chain.set_palette(colours)

    def show(self) -> None:
        self._send(self._chain.encode(self._rows))

    def deinit(self) -> None:
        self._send(bytearray(len(self._chain.data)))
        self._spi.unlock()
        self._spi.deinit()

    def _send(self, data: bytearray | memoryview) -> None:
        self._spi.write(_LATCH + b"".join(self._waveforms[byte] for byte in data))
