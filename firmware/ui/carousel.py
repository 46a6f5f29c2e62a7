"""How a Listing looks on a panel too small for a list. No other panel loads this."""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Part
from firmware.ui.card import Card
from firmware.ui.colours import DIM, ORANGE
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from hal.buttons import LEFT, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.list_rows import Entry, Ink


class Carousel(Part):
    """One row at a time, and down the right edge its place among the others."""

    shown = 1
    top = 0
    unfinished = False

    def __init__(self, canvas: Canvas, headed: bool) -> None:
        self._canvas = canvas
        self._headed = headed
        self._y = top = PITCH * (headed and canvas.height >= 3 * PITCH)
        self._heading = Label(canvas, 0, 0, canvas.width if top else 0)
        room = canvas.height - top
        stacked = room >= 2 * PITCH  # Then the words have rows of their own, from edge to edge.
        self._length = room // 2 if stacked else room
        self._card = Card(canvas, 0, top, canvas.width - (not stacked), room)
        self._total = 0

    def paint(self) -> None:
        self._heading.paint()
        self._card.paint()

    def head(self, text: str, ink: int) -> None:
        self._heading.set(text, ink)

    def show(self, entry: Entry, ink_of: Ink, selected: int, total: int) -> None:
        self.top = selected
        picture, text = entry(selected)
        if self._headed and not self._y:
            text = self._heading.text + "  " + text
        self._card.set(picture, text, ink_of(selected))
        self._total, self.stale = total, True

    def _draw_place(self) -> None:
        canvas, y, length, total = self._canvas, self._y, self._length, self._total
        if total > 1:
            thumb = max(length // total, 1)
            canvas.fill(canvas.width - 1, y, 1, length, DIM)
            y += (length - thumb) * self.top // (total - 1)
            canvas.fill(canvas.width - 1, y, 1, thumb, ORANGE)

    def at(self, x: int, y: int) -> tuple[int, int | None]:
        """A click at the top or the bottom turns to the next row. Any other works this one."""
        height = self._canvas.height
        step = (4 * y >= 3 * height) - (4 * y < height)
        return self.top + step, None if step else LEFT if 4 * x < self._canvas.width else A

    def top_at(self, x: int, y: int, total: int) -> int | None:
        if total > 1 and x == self._canvas.width - 1 and 0 <= y - self._y < self._length:
            return (y - self._y) * (total - 1) // (self._length - 1)
        return None

    def draw(self, ms: int) -> None:
        self._heading.draw(ms)
        self._card.draw(ms)
        if self.stale:
            self.stale = False
            self._draw_place()
