"""For chips that hold a bit for each LED."""

from __future__ import annotations

from array import array

from hal.display import PALETTE_SIZE
from hal.drivers.indexed import IndexedDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class MonoDisplay(IndexedDisplay):
    """`places` has two bytes for each pixel, low first: the number of its bit in `memory`.

    The palette's brightest channel sets `intensity`, from 0 up to `brightest`.
    """

    mono = True

    def __init__(self, width: int, height: int, places: bytes, size: int, brightest: int) -> None:
        super().__init__(width, height)
        self.memory = bytearray(size)
        self.intensity = 0
        self.configured = False  # Whether the chips have their settings, the intensity included.
        self._brightest = brightest
        self._places = array("H", places)
        self._lit = bytes(PALETTE_SIZE)
        self._packed = [bytearray(width) for _ in range(height)]

    def set_palette(self, colours: Sequence[int]) -> None:
        self._lit = bytes(map(bool, colours)) + bytes(PALETTE_SIZE - len(colours))
        peak = max(max(colour >> 16, colour >> 8 & 255, colour & 255) for colour in colours)
        self.intensity = (self._brightest + 1) * peak >> 8
        self.configured = False
        stale = bytes((PALETTE_SIZE,)) * self.width
        for packed in self._packed:
            packed[:] = stale

    def pack(self) -> None:
        """Bring `memory` up to date."""
        memory, places, lit = self.memory, self._places, self._lit
        for y in range(self.height):
            line, packed = self.lines[y], self._packed[y]
            if packed == line:
                continue
            start = y * self.width
            for x in range(self.width):
                if line[x] != packed[x]:
                    packed[x] = line[x]
                    place = places[start + x]
                    if lit[line[x]]:
                        memory[place >> 3] |= 1 << (place & 7)
                    else:
                        memory[place >> 3] &= ~(1 << (place & 7))

    def deinit(self) -> None:
        self.set_palette((0,))
        self.show()
