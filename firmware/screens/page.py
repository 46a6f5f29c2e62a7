"""Text to read, such as a game's help."""

from __future__ import annotations

from firmware.screens.listing import Listing, has_room_for_a_list
from firmware.ui.colours import WHITE
from hal.buttons import DOWN, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from firmware.shell.routes import Route
    from firmware.shell.stage import Stage
    from firmware.ui.canvas import Canvas


class Page(Listing):
    """Text wrapped to the panel. Words would not fit a small one, so there each line scrolls."""

    prose = True

    def __init__(self, stage: Stage, texts: Iterable[str]) -> None:
        super().__init__(stage, [])
        lines = (line for text in texts for line in text.split("\n") if line.strip())
        self._waiting: Iterator[str] | None = lines
        if not has_room_for_a_list(self.canvas):
            self.keys, self._waiting = list(lines), None
        self._wrap_past(0)

    def _wrap_past(self, lines: int) -> None:
        """A board takes as long to wrap a whole help as to open it, so that is done in parts."""
        while self._waiting and len(self.keys) <= lines:
            for line in self._waiting:
                self.keys += _wrap(self.canvas, line)
                break
            else:
                self._waiting = None

    def update(self, ms: int) -> Route | None:
        if self._waiting and not self.canvas.changed:
            self._wrap_past(len(self.keys) + self.rows.shown)
            if not self._waiting:
                self.refresh()  # For the scroll bar.
        return super().update(ms)

    def selection(self) -> None:
        return None

    def picture(self, key: str) -> bytes:
        return super().picture(self.heading)

    def text(self, key: str) -> str:
        return key

    def ink(self, key: str, selected: bool) -> int:
        return WHITE

    def press(self, button: int) -> Route | None:
        if button in (A, B):
            return self.go_back()
        if button in (UP, DOWN):
            self.wheel(button)
        return None

    def wheel(self, arrow: int) -> None:
        self._wrap_past(self.selected + self.rows.shown)
        super().wheel(arrow)

    def click(self, x: int, y: int) -> Route | None:
        """Turns to the next line, and leaves after the last."""
        if self.click_bar(x, y):
            return None
        selected = self.selected
        self.press(DOWN)
        return self.go_back() if self.selected == selected else None


def _wrap(canvas: Canvas, sentence: str) -> list[str]:
    measure, room = canvas.measure, canvas.width - 2
    lines: list[str] = []
    used = room
    for word in sentence.split():
        width = measure(word)
        if used + 3 + width <= room:
            lines[-1] += " " + word
            used += 3 + width
            continue
        while width > room:
            letters = room // 7  # This many of even the widest fit.
            while measure(word[: letters + 1]) <= room:
                letters += 1
            lines.append(word[:letters])
            word = word[letters:]
            width = measure(word)
        lines.append(word)
        used = width
    return lines
