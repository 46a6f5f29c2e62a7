"""Drawing on a panel whose LEDs are only on or off. No other panel loads this.

The palette makes the dark colours off and all others on. That alone would let a game's ground
swallow what is drawn over it.
"""

from __future__ import annotations

from firmware.ui.canvas import Canvas
from firmware.ui.colours import BLACK, BLUE, CYAN, GREEN, GREY, PINK, SECOND, WHITE
from firmware.ui.font import HEIGHT

_HOLLOW = (BLUE, CYAN, SECOND)
_CHEQUERED = (GREY, GREEN, PINK)


class MonoCanvas(Canvas):
    """A colour that fills the whole panel is off. Other areas are solid, hollow or chequered."""

    _ground = BLACK

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if x <= 0 and y <= 0 and x + width >= self.width and y + height >= self.height:
            self._ground = colour
        if colour == self._ground:
            colour = BLACK
        roomy = width > 2 and height > 2
        if roomy and colour in _CHEQUERED:
            super().fill(x, y, width, height, BLACK)
            across = range(max(x, 0), min(x + width, self.width))
            for top in range(max(y, 0), min(y + height, self.height), 16):
                rows = (1 << min(y + height - top, 16)) - 1
                columns = [0x5555 << (column + top & 1) & rows for column in across]
                self.stamp(max(x, 0), top, columns, WHITE)
            return
        super().fill(x, y, width, height, colour)
        if roomy and colour in _HOLLOW:
            super().fill(x + 1, y + 1, width - 2, height - 2, BLACK)

    def outline(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        super().outline(x, y, width, height, colour and WHITE)

    def text(self, x: int, y: int, text: str, colour: int) -> None:
        """Always lit, on a dark patch of its own."""
        super().fill(x - 1, y, self.measure(text) + 2, HEIGHT, BLACK)
        super().text(x, y, text, BLACK if colour == self._ground != BLACK else WHITE)
