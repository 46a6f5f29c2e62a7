"""Text to read, such as a game's help."""

from __future__ import annotations

from firmware.shell.listing import Listing
from firmware.ui.colours import BLACK, GREY, WHITE
from hal.buttons import DOWN, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.routes import Route
    from firmware.shell.stage import Stage
    from firmware.ui.canvas import Canvas


class Page(Listing):
    """Text wrapped to the panel. Words would not fit a narrow one, so there each line scrolls."""

    def __init__(self, stage: Stage, text: str) -> None:
        self._wrapped = stage.canvas.width >= 48
        lines = [line for line in text.split("\n") if line.strip()]
        if self._wrapped:
            lines = [part for line in lines for part in _wrap(stage.canvas, line)]
            self.highlight = BLACK
        super().__init__(stage, lines)

    def selection(self) -> None:
        return None

    def text(self, key: str) -> str:
        return key

    def ink(self, key: str, selected: bool) -> int:
        return WHITE if selected or self._wrapped else GREY

    def press(self, button: int) -> Route | None:
        if button in (A, B):
            return self.go_back()
        if button in (UP, DOWN):
            last = max(len(self.keys) - (len(self.rows) if self._wrapped else 1), 0)
            self.selected = min(max(self.selected + (1 if button == DOWN else -1), 0), last)
            if self._wrapped:
                self.top = self.selected
            self.refresh()
        return None

    def click(self, x: int, y: int) -> Route | None:
        """Turns to the next line, and leaves after the last."""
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
