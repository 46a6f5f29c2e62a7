"""The blit for a CostedDisplay: it charges what bitmaptools takes on a Pico, at 5 µs a line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hal import blitter


class Image(NamedTuple):
    runs: Any
    width: int
    height: int


class Blitter(blitter.Blitter):
    _call_lines = 24  # Of a blit by itself, apart from its pixels.

    def __init__(self, display: Any, area: Sequence[int], room: int | None = None) -> None:
        super().__init__(display, area)
        self._meter, self._whole_rows = display.meter, self._width == display.width

    def image(self, rows: Sequence[bytes], colours: Sequence[int], scale: int) -> Image:
        width, height = len(rows[0]), len(rows)
        self._meter.spent += 60 + width * height * (4 if scale == 1 else 8)
        return Image(super().image(rows, colours, scale), width * scale, height * scale)

    def begin(self, colour: int) -> None:
        spent = self._meter.spent
        super().begin(colour)
        if self._whole_rows:
            self._meter.spent = spent + 40

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._meter.spent += 28 + 0.15 * self._pixels_in(x, y, width, height)
        super().fill(x, y, width, height, colour)

    def blit(self, image: Image, x: int, y: int) -> None:
        pixels = self._pixels_in(x, y, image.width, image.height)
        self._meter.spent += self._call_lines + 0.19 * pixels
        super().blit(image.runs, x, y)

    def blit_row(
        self, images: Any, keys: Any, first: int, end: int, x: int, y: int, size: Any
    ) -> None:
        self._meter.spent += 40 + 4 * (end - first)
        self._call_lines = 7
        super().blit_row(images, keys, first, end, x, y, size)
        del self._call_lines

    def _pixels_in(self, x: int, y: int, width: int, height: int) -> int:
        across = min(x + width, self._width) - max(x, 0)
        return max(across, 0) * max(min(y + height, self._height) - max(y, 0), 0)
