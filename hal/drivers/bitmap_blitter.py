"""The blit of hal/blitter.py in C, through CircuitPython's bitmaptools. A frame makes no garbage.

A displayio.Bitmap cannot lie in a panel's own buffer, so rows are copied to one and back.
Comparisons stand for `min` and `max`, whose calls take a Pico several times as long.
"""

from __future__ import annotations

from bitmaptools import arrayblit, blit, fill_region
from displayio import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_FEWEST_ROWS = 8  # Fewer would spare little, and each band draws the whole world again.
# The last bitmap, by its shape. After a menu no such block may be left, so ample room keeps it.
_kept: dict[tuple[int, int, int], Bitmap] = {}


def _bitmap_for(width: int, height: int, pixel_size: int, room: int | None) -> Bitmap:
    """With fewer rows, if there is no room or no block for all."""
    shape = width, height, pixel_size
    while room is not None and height > _FEWEST_ROWS and width * height * pixel_size > room:
        height = (height + 1) // 2
    while shape not in _kept:
        _kept.clear()
        try:
            _kept[shape] = Bitmap(width, height, 1 << 8 * pixel_size)
        except MemoryError:
            if height == 1:
                raise
            height = (height + 1) // 2
    ample = room is None or room > 2 * width * height * pixel_size
    return _kept[shape] if ample else _kept.pop(shape)


class Blitter:
    changed = True

    def __init__(self, display: Any, area: Sequence[int], room: int | None = None) -> None:
        left, top, width, height = area
        self._pixels, self._inks = memoryview(display.pixels), display.inks
        self._left, self._top, self._width, self._height = left, top, width, height
        pixel_size = len(bytes(self._pixels[:1]))
        self._values, self._in_a_word = 1 << 8 * pixel_size, 4 // pixel_size
        self._clear = 255
        while self._clear in list(self._inks):
            self._clear -= 1
        self._all = self[:]
        self._bitmap = _bitmap_for(display.width, height, pixel_size, room)
        self._rows = self._bitmap.height
        self._go_to(0)

    def __getitem__(self, key: slice) -> slice:
        """A board's only way to get a slice to keep. Each `[:]` would allocate another."""
        return key

    def _go_to(self, band: int) -> None:
        """Pair the rows from this one on with the bitmap's, which are padded to whole words."""
        ours, width = memoryview(self._bitmap), self._bitmap.width  # type: ignore[arg-type]
        stride, rows = len(ours) // self._rows, min(self._rows, self._height - band)
        theirs = self._pixels[(self._top + band) * width :]
        if stride == width:
            width, rows = width * rows, 1
        self._band, self._pairs = band, []
        for y in range(rows):
            self._pairs.append((ours[y * stride :][:width], theirs[y * width :][:width]))

    def image(self, rows: Sequence[bytes], colours: Sequence[int], scale: int) -> Bitmap:
        stride, y = len(rows[0]) * scale, 0
        stride += -stride % self._in_a_word  # Its own padding would mislead `arrayblit`.
        image = Bitmap(stride, len(rows) * scale, self._values)
        image.fill(self._clear)
        pixels, inks, count = memoryview(image), self._inks, len(self._inks)  # type: ignore[arg-type]
        for row in rows:
            x = 0
            for code in row:
                if colours[code] < count:
                    if scale == 1:
                        pixels[y * stride + x] = inks[colours[code]]
                    else:
                        fill_region(image, x, y, x + scale, y + scale, inks[colours[code]])
                x += scale
            y += scale
        return image

    def begin(self, colour: int) -> None:
        if self._width == self._bitmap.width:
            self._bitmap.fill(self._inks[colour])
            return
        for ours, theirs in self._pairs:
            ours[self._all] = theirs
        self.fill(0, 0, self._width, self._height, colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        y -= self._band
        right = x + width if x + width < self._width else self._width
        bottom = y + height if y + height < self._rows else self._rows
        x, y = x if x > 0 else 0, y if y > 0 else 0
        if x < right and y < bottom:
            left = self._left
            fill_region(self._bitmap, left + x, y, left + right, bottom, self._inks[colour])

    def blit(self, image: Any, x: int, y: int) -> None:
        """`arrayblit` takes little over half as long as `blit`, but cannot cut an image."""
        y -= self._band
        width, height = image.width, image.height
        if 0 <= x <= self._width - width and 0 <= y <= self._rows - height:
            x += self._left
            arrayblit(self._bitmap, image, x, y, x + width, y + height, self._clear)
        elif -width < x < self._width and -height < y < self._rows:
            x1, y1 = -x if x < 0 else 0, -y if y < 0 else 0
            x2 = width if x + width < self._width else self._width - x
            x += self._left + x1
            blit(self._bitmap, image, x, y + y1, x1=x1, y1=y1, x2=x2, skip_source_index=self._clear)

    def blit_row(
        self, images: Any, keys: Any, first: int, end: int, x: int, y: int, size: Any
    ) -> None:
        """A screen of small tiles spends most of its time here, so it calls nothing of ours."""
        step, height = size
        y -= self._band
        if not -height < y < self._rows:
            return
        bitmap, clear = self._bitmap, self._clear
        left, right = self._left, self._left + self._width
        width, bottom = step + -step % self._in_a_word, y + height
        count, x = len(keys), x + left
        while first < end:
            if x >= left and y >= 0 and bottom <= self._rows and x + width <= right:
                whole, paint = first + (right - width - x) // step + 1, arrayblit
                for at in range(first, whole if whole < end else end):
                    image = images[keys[at % count]]
                    if image is not None:
                        paint(bitmap, image, x, y, x + width, bottom, clear)
                    x += step
                first = whole
                continue
            image = images[keys[first % count]]
            if image is not None:
                x1, y1 = left - x if x < left else 0, -y if y < 0 else 0
                x2 = step if x + step < right else right - x
                blit(bitmap, image, x + x1, y + y1, x1=x1, y1=y1, x2=x2, skip_source_index=clear)
            first, x = first + 1, x + step

    def finish(self) -> bool:
        self.changed = self.changed and self._band > 0
        for ours, theirs in self._pairs:
            if theirs != ours:  # Each needless `show` is a flicker on a panel with one buffer.
                theirs[self._all] = ours
                self.changed = True
        if self._rows < self._height:
            band = self._band + self._rows
            self._go_to(band if band < self._height else 0)
        return not self._band
