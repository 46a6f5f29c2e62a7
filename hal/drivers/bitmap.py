"""Drawing into a buffer of pixels, for the panels' drivers to build on."""

from __future__ import annotations

from hal.display import PALETTE_SIZE, Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_NARROW = 8  # Wider rectangles are copied a row at a time, which is faster but allocates.


class BitmapDisplay(Display):
    """Stores `inks[colour]` in each of `pixels`, row by row.

    A displayio.Bitmap would fill faster, but it cannot lie in a panel's own buffer.
    """

    has_pixels = True

    def __init__(self, width: int, height: int, pixels: memoryview) -> None:
        self.width = width
        self.height = height
        self.pixels = pixels
        self.inks: Sequence[int] = bytes(range(PALETTE_SIZE))

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        pixels, ink = self.pixels, self.inks[colour]
        row = self.width
        x += y * row
        if width <= 2:  # Most cells are, and need no inner loop.
            for _ in range(height):
                pixels[x] = pixels[x + width - 1] = ink
                x += row
            return
        first = pixels[x : x + width] if width > _NARROW and height > 1 else None
        for y in range(height):
            if y and first:
                pixels[x : x + width] = first
            else:
                for at in range(x, x + width):
                    pixels[at] = ink
            x += row

    def stamp(self, x: int, y: int, columns: Sequence[int], colour: int) -> None:
        pixels = self.pixels
        ink = self.inks[colour]
        row = self.width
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
