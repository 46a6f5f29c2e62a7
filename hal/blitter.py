"""The blit: pictures with clear parts, painted on an area of a display and cut to that area.

This is its contract, and the way for any Python, which copies a run of pixels at a time.
"""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Blitter:
    """For a display that `has_pixels`. It and its images last until the palette changes.

    `area` is a left, a top, a width and a height. Places count from its corner, or beyond it.
    Each picture is painted between `begin` and `finish`, and nothing else may draw meanwhile.
    `room` is the most bytes that a buffer of its own should take.
    """

    changed = True  # Whether the last picture may differ from what the display had.

    def __init__(self, display: Any, area: Sequence[int], room: int | None = None) -> None:
        left, top, width, height = area
        self._pixels, self._inks, self._stride = display.pixels, display.inks, display.width
        self._corner = top * display.width + left
        self._width, self._height = width, height
        self._kind = "B" if len(bytes(self._pixels[:1])) == 1 else "H"

    def image(self, rows: Sequence[bytes], colours: Sequence[int], scale: int) -> Any:
        """Each byte is a square of `scale` LEDs in `colours[byte]`, or clear past the palette."""
        inks, runs = self._inks, []
        for y, row in enumerate(rows):
            run: list[int] = []
            for end in range(len(row) + 1):
                if end < len(row) and colours[row[end]] < len(inks):
                    run += [inks[colours[row[end]]]] * scale
                elif run:
                    x, pixels, run = end * scale - len(run), array(self._kind, run), []
                    runs += [(x, y * scale + down, pixels) for down in range(scale)]
        return runs

    def begin(self, colour: int) -> None:
        """Fill the area."""
        self.fill(0, 0, self._width, self._height, colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        left, right = max(x, 0), min(x + width, self._width)
        if left < right:
            run = array(self._kind, [self._inks[colour]] * (right - left))
            for row in range(max(y, 0), min(y + height, self._height)):
                at = self._corner + row * self._stride
                self._pixels[at + left : at + right] = run

    def blit(self, image: Any, x: int, y: int) -> None:
        pixels, width, height = self._pixels, self._width, self._height
        corner, stride = self._corner, self._stride
        for left, row, run in image:
            left, row = left + x, row + y
            right = left + len(run)
            if 0 <= row < height and right > 0 and left < width:
                if left < 0 or right > width:
                    run = run[max(-left, 0) : width - left]
                    left, right = max(left, 0), min(right, width)
                at = corner + row * stride
                pixels[at + left : at + right] = run

    def blit_row(
        self, images: Any, keys: Any, first: int, end: int, x: int, y: int, size: Any
    ) -> None:
        """Side by side, the `images` of `keys[first:end]`, which goes round. None is a gap.

        `size` is the width and height of each, and none is wholly left or right of the area.
        """
        for at in range(first, end):
            image = images[keys[at % len(keys)]]
            if image is not None:
                self.blit(image, x, y)
            x += size[0]

    def finish(self) -> bool:
        """False if there was room for only a band of the area: paint it all again, for the next."""
        return True
