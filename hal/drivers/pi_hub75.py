"""HUB75 panels on a Raspberry Pi's Matrix Bonnet. It needs CPython."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Protocol

from hal.framebuffer import Framebuffer


class Scanner(Protocol):
    """A library that keeps one row of panels lit."""

    levels: Sequence[int]  # What it must be given for each drive level.

    def show(self, rgb: bytearray) -> None: ...

    def close(self) -> None: ...


class BonnetHub75(Framebuffer):
    """`steps` are as in hal.drivers.rehung, and `tile` is one panel's size."""

    def __init__(
        self,
        scanner: Scanner,
        width: int,
        height: int,
        tile: tuple[int, int],
        steps: Sequence[tuple[int, int, int]],
        colour_order: str,
    ) -> None:
        super().__init__(width, height)
        self._scanner = scanner
        self._shifts = [8 * "BGR".index(channel) for channel in colour_order]
        order = [
            first + x * across + y * down
            for y in range(tile[1])
            for first, across, down in steps
            for x in range(tile[0])
        ]
        self._in_order = itemgetter(*order)
        self.set_palette((0,))

    def set_palette(self, colours: Sequence[int]) -> None:
        super().set_palette(colours)
        levels = self._scanner.levels
        self._channel_tables = [
            bytes(levels[colour >> shift & 255] for colour in colours).ljust(256, b"\0")
            for shift in self._shifts
        ]

    def show(self) -> None:
        pixels = bytes(self._in_order(self.pixels))
        rgb = bytearray(3 * len(pixels))
        for channel, table in enumerate(self._channel_tables):
            rgb[channel::3] = pixels.translate(table)
        self._scanner.show(rgb)

    def deinit(self) -> None:
        self.set_palette((0,))
        self.show()
        self._scanner.close()
