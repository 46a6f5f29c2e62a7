"""HUB75 panels that hang otherwise than rgbmatrix expects: turned, mirrored or in another order."""

from __future__ import annotations

from bitmaptools import arrayblit, blit
from displayio import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RGB565 = 65536


class Rehung:
    """Stands for a `matrix` that is one row of panels, with a `picture` of its own to draw in.

    `steps` has, for each panel, the pixel of its first LED, and how far on the next LED and the
    next row are.
    """

    def __init__(
        self, matrix: Any, width: int, height: int, steps: tuple[tuple[int, int, int], ...]
    ) -> None:
        self.width, self.height = width, height
        self.picture: Any = Bitmap(width, height, _RGB565)
        self._panel: Any = Bitmap(matrix.width // len(steps), matrix.height, _RGB565)
        self._matrix, self._steps = matrix, steps
        self.deinit = matrix.deinit

    @property
    def brightness(self) -> Any:
        return self._matrix.brightness

    @brightness.setter
    def brightness(self, level: int) -> None:
        self._matrix.brightness = level

    def refresh(self) -> None:
        """C moves no run backwards. So whole columns are put in order, and then whole rows."""
        picture, panel, matrix = self.picture, self._panel, self._matrix
        drawn, gathered, scanned = memoryview(picture), memoryview(panel), memoryview(matrix)
        width, height, stride = panel.width, panel.height, matrix.width
        left = 0
        for first, across, down in self._steps:
            start = min(first, first + (height - 1) * down)
            if abs(down) == 1:  # On its side, a panel's column is a row of the picture.
                for x in range(width):
                    arrayblit(panel, drawn[start : start + height], x, 0, x + 1, height)
                    start += across
            else:
                top, at = divmod(start, self.width)
                for x in range(width):
                    blit(panel, picture, x, 0, x1=at, y1=top, x2=at + 1, y2=top + height)
                    at += across
            for y in range(height):
                source = (y if down > 0 else height - 1 - y) * width
                at = y * stride + left
                scanned[at : at + width] = gathered[source : source + width]
            left += width
        matrix.refresh()
