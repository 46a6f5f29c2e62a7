"""How a Listing looks on a panel with room for a list."""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, DIM, ORANGE, SWELL
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from firmware.ui.pictures import SIZE
from hal.buttons import LEFT, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Entry = Callable[[int], tuple[bytes, str]]  # A row's picture and words.
    Ink = Callable[[int], int]

# A finger is wider than an arrow or a scroll bar.
_LEFT_ARROW_END = SIZE + 9
_BAR_REACH = 3


class Rows(Part):
    unfinished = True  # A new list answers the press with its heading and one row. The rest follow.

    def __init__(self, canvas: Canvas, width: int, headed: bool, prose: bool) -> None:
        self._canvas = canvas
        self._prose = prose
        self._width = width
        lines = canvas.height // PITCH
        first = int(lines > 2 or headed)
        left = 0 if prose else SIZE + 1
        self._heading = Label(canvas, 0, 0, width * first)
        self._labels = [
            Label(canvas, left, line * PITCH, width - left - 1, centred=False)
            for line in range(first, lines)
        ]
        self.shown = len(self._labels)
        self.top = 0
        self._pictures = [b""] * self.shown  # As they are drawn.
        self._entries: dict[int, tuple[bytes, str]] = {}

    def paint(self) -> None:
        self._entries = {}
        self._pictures = [b""] * self.shown
        for label in self._labels + [self._heading]:
            label.paint()

    def head(self, text: str, ink: int) -> None:
        self._heading.set(text, ink)

    def show(self, entry: Entry, ink_of: Ink, selected: int, total: int) -> None:
        canvas, shown = self._canvas, self.shown
        top = min(selected if self._prose else self.top, selected, max(total - shown, 0))
        self.top = top = max(top, selected + 1 - shown)
        # A word takes a board a while to find, so a row that stays in view keeps its own.
        known, self._entries = self._entries, {}
        for line, label in enumerate(self._labels):
            index = top + line
            if self.unfinished and index != selected:
                continue
            picture, text, ink = b"", "", BLACK
            if index < total:
                picture, text = self._entries[index] = known.get(index) or entry(index)
                ink = ink_of(index)
            chosen = index == selected and not self._prose
            label.set(text, ink, SWELL if chosen else BLACK, chosen)
            if picture != self._pictures[line] and not self._prose:
                if self._pictures[line]:
                    canvas.fill(0, label.y, SIZE, SIZE, BLACK)
                self._pictures[line] = picture
                if picture:
                    canvas.stamp(0, label.y, picture[:SIZE], picture[SIZE])
        if total > shown:
            x, y, length = self._width - 1, self._labels[0].y, shown * PITCH - 1
            thumb = max(length * shown // total, 2)
            canvas.fill(x, y, 1, length, DIM)
            canvas.fill(x, y + (length - thumb) * top // (total - shown), 1, thumb, ORANGE)

    def at(self, x: int, y: int) -> tuple[int, int | None]:
        """The row that a click selects, and the button that it stands for there, if any."""
        line = (y - self._labels[0].y) // PITCH
        index = self.top + line if 0 <= line < self.shown and x < self._width else -1
        return index, LEFT if x < _LEFT_ARROW_END else A

    def top_at(self, x: int, y: int, total: int) -> int | None:
        """The first row in view once the thumb is at this place. None off the scroll bar."""
        y, length = y - self._labels[0].y, self.shown * PITCH
        if total > self.shown and 0 < self._width - x <= _BAR_REACH and y >= 0:
            return y * total // length - self.shown // 2
        return None

    def draw(self, ms: int) -> None:
        self._heading.draw(ms)
        for label in self._labels:
            if label.text or not self.unfinished:
                label.draw(ms)
