"""One line of text, which scrolls when it is too long."""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, WHITE
from firmware.ui.font import HEIGHT

_HOLD_MS = 700
_STEP_MS = 40
_GAP = 10


class Label(Part):
    def __init__(self, canvas: Canvas, x: int, y: int, width: int, centred: bool = True) -> None:
        self.text = ""
        self.y = y
        self._canvas = canvas
        self._x = x
        self._width = width
        self._centred = centred
        self._ink = WHITE
        self._ground = BLACK
        self._columns = self._shown = bytearray()
        self._lap = 0  # The columns in one round of scrolling, or 0 for text that stands still.
        self._ms = 0
        self._offset = 0

    def set(self, text: str, ink: int = WHITE, ground: int = BLACK, scroll: bool = True) -> None:
        if text == self.text and ink == self._ink and ground == self._ground:
            return
        if text != self.text:
            self._columns = self._canvas.font.render(text)
        self.text = text
        self._ink, self._ground = ink, ground
        long = len(self._columns) > self._width
        self._shown = self._columns[: self._width] if long else self._columns
        self._lap = len(self._columns) + _GAP if scroll and long else 0
        self._ms = self._offset = 0
        self.stale = True

    def reading_ms(self) -> int:
        """How long the text must stay up for all of it to be seen."""
        return 2 * _HOLD_MS + (self._lap and (self._lap - _GAP - self._width) * _STEP_MS)

    def draw(self, ms: int) -> None:
        if self._lap:
            self._ms = (self._ms + ms) % (_HOLD_MS + self._lap * _STEP_MS)
            offset = max(self._ms - _HOLD_MS, 0) // _STEP_MS
            if offset != self._offset:
                self._scroll_to(offset)
        if self.stale:
            self.stale = False
            spare = self._width - len(self._shown)
            indent = spare // 2 if self._centred else int(spare > 0 and self._width > 32)
            self._canvas.fill(self._x, self.y, self._width, HEIGHT, self._ground)
            self._canvas.stamp(self._x + indent, self.y, self._shown, self._ink)

    def _scroll_to(self, offset: int) -> None:
        # Copied in place: a slice for every step would bring on a collection every few seconds.
        columns, shown = self._columns, self._shown
        lap, end = self._lap, self._lap - _GAP
        for x in range(self._width):
            at = (offset + x) % lap
            shown[x] = columns[at] if at < end else 0
        self._offset = offset
        self.stale = True
