"""Drawing into a CircuitPython bitmap, for the panels' drivers to build on."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap

from hal.display import PALETTE_SIZE, Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class BitmapDisplay(Display):
    """Stores `inks[colour]` in each pixel. Drawing allocates nothing, as slices would."""

    spare: memoryview | None = None  # Bytes that anyone may overwrite while it is suspended.

    def __init__(self, width: int, height: int, bits: int) -> None:
        self.width = width
        self.height = height
        self.bitmap = Bitmap(width, height, (1 << bits) - 1)
        self.pixels = memoryview(self.bitmap)  # type: ignore[arg-type]  # The stubs omit this.
        self.stride = len(self.pixels) // height  # Rows are padded to whole words.
        self.inks = list(range(PALETTE_SIZE))

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        fill_region(self.bitmap, x, y, x + width, y + height, self.inks[colour])

    def stamp(self, x: int, y: int, columns: Sequence[int], colour: int) -> None:
        pixels = self.pixels
        ink = self.inks[colour]
        row = self.stride
        x += y * row
        for bits in columns:
            at = x
            while bits:  # Four rows a turn draws text a sixth faster than one.
                if bits & 1:
                    pixels[at] = ink
                if bits & 2:
                    pixels[at + row] = ink
                if bits & 4:
                    pixels[at + 2 * row] = ink
                if bits & 8:
                    pixels[at + 3 * row] = ink
                bits >>= 4
                at += 4 * row
            x += 1

    def suspend(self, suspended: bool) -> None:
        """Called round a flash erase, during which the chip cannot scan a panel."""
