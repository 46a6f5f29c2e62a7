"""A HUB75 panel on a Raspberry Pi 5's Matrix Bonnet, through Piomatter. It needs CPython."""

from __future__ import annotations

from collections.abc import Sequence

import adafruit_blinka_raspberry_pi5_piomatter as piomatter  # type: ignore[import-not-found]

from hal.framebuffer import Framebuffer

# Piomatter lights a value v at max(v, 1023 * (v / 255) ** 2.2) out of 1023. The palette holds
# drive levels already, so this undoes that.
_UNDO_GAMMA = [min(4 * level, round(255 * (level / 255) ** (1 / 2.2))) for level in range(256)]


class BonnetHub75(Framebuffer):
    def __init__(
        self,
        width: int,
        height: int,
        address_lines: int,
        colour_order: str,
        serpentine: bool = False,
    ) -> None:
        super().__init__(width, height)
        self._shifts = [8 * "BGR".index(channel) for channel in colour_order]
        self._rgb = bytearray(3 * width * height)
        self._matrix = piomatter.PioMatter(
            colorspace=piomatter.Colorspace.RGB888Packed,
            pinout=piomatter.Pinout.AdafruitMatrixBonnet,
            framebuffer=self._rgb,
            geometry=piomatter.Geometry(
                width=width, height=height, n_addr_lines=address_lines, serpentine=serpentine
            ),
        )
        self.set_palette((0,))

    def set_palette(self, colours: Sequence[int]) -> None:
        super().set_palette(colours)
        self._channel_tables = [
            bytes(_UNDO_GAMMA[colour >> shift & 255] for colour in colours).ljust(256, b"\0")
            for shift in self._shifts
        ]

    def show(self) -> None:
        for channel, table in enumerate(self._channel_tables):
            self._rgb[channel::3] = self.pixels.translate(table)
        self._matrix.show()

    def deinit(self) -> None:
        self.set_palette((0,))
        self.show()
        del self._matrix  # Piomatter lets go of its pins only when it is destroyed.
