"""Pixels for a blitter, on behalf of a display that can only be told to fill rectangles."""

from __future__ import annotations

from hal.display import PALETTE_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.display import Display


class Buffered:
    """It stands for an area of the display, which it tells only of what has changed."""

    inks = range(PALETTE_SIZE)

    def __init__(self, display: Display, left: int, top: int, width: int, height: int) -> None:
        self.width = width
        self.pixels = pixels = memoryview(bytearray(width * height))
        self._display, self._left, self._top = display, left, top
        self._lines = [pixels[at : at + width] for at in range(0, len(pixels), width)]
        self._sent = [bytearray(b"\xff" * width) for _ in range(height)]

    def send(self) -> None:
        for y in range(len(self._lines)):
            line, sent = self._lines[y], self._sent[y]
            if sent != line:
                for x in range(self.width):
                    if line[x] != sent[x]:
                        sent[x] = line[x]
                        self._display.fill_rect(self._left + x, self._top + y, 1, 1, line[x])
