"""A screen that is rows of text to choose from."""

from __future__ import annotations

from firmware.shell.routes import BACK, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import BLACK, DIM, GREY, ORANGE, SWELL, WHITE
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.stage import Stage


class Listing(Screen):
    """`keys` are the rows. The selected one scrolls if it is too long."""

    heading = ""
    heading_ink = ORANGE
    needs_heading = False  # The smallest panels otherwise give both their rows to the list.
    highlight = SWELL

    def __init__(self, stage: Stage, keys: list[str]) -> None:
        super().__init__(stage)
        self.keys = keys
        self.selected = 0
        self.top = 0
        canvas = self.canvas
        lines = canvas.height // PITCH
        self._heading = Label(canvas, 0, 0, canvas.width)
        first = int(lines > 2 or self.needs_heading)
        self.rows = [
            Label(canvas, 0, line * PITCH, canvas.width - 1, centred=False)
            for line in range(first, lines)
        ]
        self.parts += [self._heading] * first
        self.parts += self.rows

    def text(self, key: str) -> str:
        return self.canvas.say(key)

    def ink(self, key: str, selected: bool) -> int:
        return WHITE if selected else GREY

    def choose(self, key: str) -> Route | None:
        raise NotImplementedError

    def adjust(self, key: str, step: int) -> Route | None:
        """Left or right on a row."""
        return None

    def go_back(self) -> Route:
        self.stage.sound.play("back")
        return Route(BACK)

    def selection(self) -> str | None:
        return self.keys[self.selected]

    def bookmark(self) -> Any:
        return self.keys[self.selected], self.top

    def reopen(self, bookmark: Any) -> None:
        key, self.top = bookmark
        self.selected = self.keys.index(key) if key in self.keys else 0

    def paint(self) -> None:
        super().paint()
        self._heading.set(self.canvas.say(self.heading), self.heading_ink)
        self.refresh()

    def refresh(self) -> None:
        shown, total = len(self.rows), len(self.keys)
        top = min(self.top, self.selected, max(total - shown, 0))
        self.top = max(top, self.selected + 1 - shown)
        for index, row in enumerate(self.rows, self.top):
            if index >= total:
                row.set("")
                continue
            key, selected = self.keys[index], index == self.selected
            ground = self.highlight if selected else BLACK
            row.set(self.text(key), self.ink(key, selected), ground, scroll=selected)
        if total > shown:
            x, y, length = self.canvas.width - 1, self.rows[0].y, shown * PITCH - 1
            thumb = max(length * shown // total, 2)
            self.canvas.fill(x, y, 1, length, DIM)
            self.canvas.fill(
                x, y + (length - thumb) * self.top // (total - shown), 1, thumb, ORANGE
            )

    def press(self, button: int) -> Route | None:
        if button == B:
            return self.go_back()
        if button == A:
            self.stage.sound.play("select")
            return self.choose(self.keys[self.selected])
        if button in (LEFT, RIGHT):
            return self.adjust(self.keys[self.selected], 1 if button == RIGHT else -1)
        if button in (UP, DOWN):
            self.stage.sound.play("tick")
            self.selected = (self.selected + (1 if button == DOWN else -1)) % len(self.keys)
            self.refresh()
        return None

    def click(self, x: int, y: int) -> Route | None:
        line = (y - self.rows[0].y) // PITCH
        if 0 <= line < min(len(self.rows), len(self.keys)):
            self.selected = self.top + line
            self.refresh()
            return self.press(A)
        return None
