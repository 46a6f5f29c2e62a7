"""One line of text, which scrolls when it is too long."""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, WHITE
from firmware.ui.font import HEIGHT

_HOLD_MS = 600
_GAP = 10
_FULL_STOP = 32


class Label(Part):
    # Whether long text waits out of sight and then comes in from the right, so that a picture is
    # read first. Otherwise its beginning shows at once.
    follows = False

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
            self._columns = self._canvas.font.render(text) if self._width else bytearray()
        self.text = text
        self._ink, self._ground = ink, ground
        self._shown = self._columns
        self._lap = self._ms = self._offset = 0
        self.stale = True
        if self._too_long():
            self._shown = bytearray(self._width) if self.follows else self._beginning()
            if scroll:
                self._lap = len(self._columns) + (self._width if self.follows else _GAP)

    def holds(self, text: str) -> bool:
        """Whether this text would stand still."""
        return self._canvas.measure(text) <= self._width

    def _too_long(self) -> bool:
        return len(self._columns) > self._width

    def _beginning(self) -> bytearray:
        """Whole letters and two dots, since a word that is cut off reads as another."""
        shown = self._columns[: self._width]
        end = len(shown) - 4
        while end > 0 and shown[end]:
            end -= 1
        if end > 6:  # One letter and dots would say less than the letters alone.
            shown[end:] = bytes(len(shown) - end)
            shown[end + 1] = shown[end + 3] = _FULL_STOP
        return shown

    def _step_ms(self) -> int:
        """A letter crosses a narrow label soon, so there it goes slower."""
        return max(40, 80 - 3 * self._width // 2)

    def reading_ms(self) -> int:
        """How long the text must stay up for all of it to be seen."""
        if self.follows and self._lap:
            return _HOLD_MS + self._lap * self._step_ms()
        return 2 * _HOLD_MS + (self._lap and (self._lap - _GAP - self._width) * self._step_ms())

    def draw(self, ms: int) -> None:
        if self._lap:
            step = self._step_ms()
            self._ms = (self._ms + ms) % (_HOLD_MS + self._lap * step)
            offset = max(self._ms - _HOLD_MS, 0) // step
            if offset != self._offset:
                self._scroll_to(offset)
        if self.stale and self._width:
            self.stale = False
            self._draw_text()

    def _draw_text(self) -> None:
        spare = self._width - len(self._shown)
        indent = spare // 2 if self._centred else int(spare > 0 and self._width > 32)
        self._canvas.fill(self._x, self.y, self._width, HEIGHT, self._ground)
        self._canvas.stamp(self._x + indent, self.y, self._shown, self._ink)

    def _scroll_to(self, offset: int) -> None:
        self._offset = offset
        self.stale = True
        if self.follows:
            offset -= self._width
        elif not offset:
            self._shown = self._beginning()
            return
        # Copied in place: a slice for every step would bring on a collection every few seconds.
        columns, shown = self._columns, self._shown
        lap, end = self._lap, len(columns)
        for x in range(self._width):
            at = (offset + x) % lap
            shown[x] = columns[at] if at < end else 0
