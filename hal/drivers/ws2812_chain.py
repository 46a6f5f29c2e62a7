"""The bytes for a chain of WS2812 LEDs: their order, their colours, and a cap on their current."""

from __future__ import annotations

from array import array

from hal.display import PALETTE_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_UNSENT = PALETTE_SIZE
_FULL = 256


class Chain:
    """`places` has two bytes for each pixel, low first: the number of its LED.

    A frame whose channels add up to more than `max_level` is dimmed until they do not.
    """

    def __init__(
        self, width: int, height: int, places: bytes, colour_order: str, max_level: int
    ) -> None:
        self.width = width
        self.height = height
        self.channels = len(colour_order)  # A fourth, W, is a white LED.
        self.data = bytearray(self.channels * width * height)
        self._places = array("H", places)
        self._shifts = [8 * "BGRW".index(channel) for channel in colour_order]
        self._max_level = max_level
        self._sent = [bytearray(width) for _ in range(height)]
        self.set_palette(())

    def set_palette(self, colours: Sequence[int]) -> None:
        step = self.channels
        self._full = full = bytearray(step * PALETTE_SIZE)
        at = 0
        for colour in colours:
            grey = (
                step == 4 and colour == (colour & 255) * 0x010101
            )  # The white LED shows it alone.
            for shift in self._shifts:
                full[at] = (colour & 255) * (shift == 24) if grey else colour >> shift & 255
                at += 1
        levels = [sum(full[at : at + step]) for at in range(0, step * _UNSENT + 1, step)]
        self._levels = array("H", levels)
        self._rescale()

    def encode(self, rows: Sequence[memoryview]) -> bytearray:
        """The chain's bytes for a picture of palette indices."""
        self._update(rows)
        # Dimming rounds up, to put no LED out, which may add 1 to every channel.
        fits = (self._max_level - len(self.data)) * _FULL // (self._level or 1)
        roomy = min(fits - (fits >> 3), _FULL)
        # The margins keep a blinking cursor from making the whole panel flicker.
        scale = self._scale
        if fits < scale or roomy > scale + (scale >> 2) or scale < roomy == _FULL:
            self._rescale(roomy)
            self._update(rows)
        return self.data

    def _rescale(self, scale: int = _FULL) -> None:
        """The next `encode` writes all of `data` afresh."""
        self._scale = scale
        self._dimmed = bytes(value and (value * scale >> 8 or 1) for value in self._full)
        self._level = 0
        unsent = bytes((_UNSENT,)) * self.width
        for sent in self._sent:
            sent[:] = unsent

    def _update(self, rows: Sequence[memoryview]) -> None:
        data, dimmed = self.data, self._dimmed
        levels, places = self._levels, self._places
        level, step = self._level, self.channels
        for y in range(self.height):
            row, sent = rows[y], self._sent[y]
            if sent == row:
                continue
            start = y * self.width
            for x in range(self.width):
                colour = row[x]
                if colour != sent[x]:
                    level += levels[colour] - levels[sent[x]]
                    sent[x] = colour
                    at = step * places[start + x]
                    colour *= step
                    data[at] = dimmed[colour]
                    data[at + 1] = dimmed[colour + 1]
                    data[at + 2] = dimmed[colour + 2]
                    if step == 4:
                        data[at + 3] = dimmed[colour + 3]
        self._level = level
