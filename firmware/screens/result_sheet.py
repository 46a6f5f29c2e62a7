"""How a result looks where its verdict and its choices can all stay in view."""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, GREY, WHITE
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from firmware.ui.pictures import SIZE, picture_of
from firmware.ui.posters import draw_picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.result import Result

_TIGHT = 6  # The pitch of lines with one dark row between them.
_LINES = 5  # Two for the page, the verdict, the choices' pictures and the chosen one's name.
_SLOT = SIZE + 3
_PAGE_MS = 1600
_ROUND_MS = 5000  # At least, before the board has its turn.


def has_room_for_a_sheet(width: int, height: int) -> bool:
    return width > 3 * _SLOT and height >= 4 * PITCH


class Sheet(Part):
    """At the top, GAME OVER takes turns with those details that have no line of their own."""

    def __init__(
        self, canvas: Canvas, left: int, width: int, result: Result, choices: list[str]
    ) -> None:
        self._canvas, self._choices, self._picture = canvas, choices, result.picture
        self._left, self._width = left, width
        spare = canvas.height // PITCH - _LINES
        self._pitch = pitch = _TIGHT if spare < 0 else PITCH
        self.pages = [(canvas.say("game_over"), GREY)]
        lines = [(result.verdict, result.ink)]
        if canvas.measure(result.verdict) > width:  # A long name reads better in two lines.
            self.pages += lines
            lines = [(canvas.say("you_win"), result.ink)]
        for detail in result.details:
            fits = len(lines) <= spare and canvas.measure(detail[0]) <= width
            (lines if fits else self.pages).append(detail)
        self._top = y = (canvas.height - (len(lines) + 3) * pitch - PITCH) // 2 - (spare < 0)
        self._page: list[Label] = []
        self._labels: list[Label] = []
        y += 2 * pitch
        for text, ink in lines:
            self._labels.append(self._label(left, y, width, text, ink))
            y += pitch
        self._slot = min(width // len(choices), _SLOT)
        self._bar_x = left + (width - len(choices) * self._slot) // 2
        self._bar_y = y + (spare < 0)
        self._name = Label(canvas, left, self._bar_y + PITCH - (spare < 0), width)
        self._labels.append(self._name)

    def _label(self, x: int, y: int, width: int, text: str, ink: int) -> Label:
        label = Label(self._canvas, x, y, width)
        label.set(text, ink)
        return label

    def turn_to(self, page: int) -> int:
        """Gives how long it takes to read."""
        canvas, (text, ink), pitch = self._canvas, self.pages[page], self._pitch
        x, y, width = self._left, self._top, self._width
        canvas.fill(x, y, width, 2 * pitch, BLACK)
        lines = _in_two(canvas, text)
        widest = max(map(canvas.measure, lines))
        scale = min((width - widest - 2) // SIZE, 2 * pitch // SIZE)
        if scale > 0:
            gap = min(width - widest - scale * SIZE, 3)
            x += (width - widest - scale * SIZE - gap) // 2
            draw_picture(canvas, x, y + pitch - scale * SIZE // 2, self._picture, scale)
            x, width = x + scale * SIZE + gap, widest
        y += (2 - len(lines)) * pitch // 2
        self._page = [
            self._label(x, y + row * pitch, width, line, ink) for row, line in enumerate(lines)
        ]
        for label in self._page:
            label.draw(0)
        spare = width - canvas.measure(lines[0])
        if spare >= 0:  # Again, since the ground of a tight second line cuts off its tails.
            canvas.stamp(x + spare // 2, y, canvas.font.render(lines[0]), ink)
        reading_ms = max(label.reading_ms() for label in self._page)
        return max(reading_ms, _PAGE_MS, _ROUND_MS // len(self.pages))

    def offer(self, chosen: int, asked: bool = False) -> None:
        canvas, y, self._chosen = self._canvas, self._bar_y, chosen
        slot = self._slot
        framed = slot == _SLOT or canvas.mono  # A tight row has its colour alone to go by.
        canvas.fill(self._left, y, self._width, SIZE, BLACK)
        for index, key in enumerate(self._choices):
            x, picture = self._bar_x + index * slot, picture_of(key)
            ink = picture[SIZE] if index == chosen else GREY
            canvas.stamp(x + (slot - SIZE + 1) // 2, y, picture[:SIZE], ink)
            for edge in (x, x + slot) if index == chosen and framed else ():
                canvas.fill(edge, y, 1, SIZE, WHITE)
        name = canvas.say(self._choices[chosen])
        keyed = canvas.say("[A]: ") + name
        self._name.set(keyed if self._name.holds(keyed + " ") else name)

    def at(self, x: int, y: int) -> int | None:
        """The choice that a click means."""
        if x < self._left or y < self._bar_y:
            return None
        if y >= self._name.y:
            return self._chosen
        return min(max(x - self._bar_x, 0) // self._slot, len(self._choices) - 1)

    def shows(self, choice: int) -> bool:
        return True

    def draw(self, ms: int) -> None:
        for label in self._labels:
            label.draw(ms)
        for label in self._page:
            label.draw(ms)


def _in_two(canvas: Canvas, text: str) -> list[str]:
    """As evenly as its spaces allow."""
    words = text.split("  " if "  " in text else " ")
    cuts = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    return min(cuts or [[text]], key=lambda lines: max(map(canvas.measure, lines)))
