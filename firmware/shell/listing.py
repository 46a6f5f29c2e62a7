"""Screens that are rows of text: a menu, a question, and a page to read."""

from __future__ import annotations

from firmware.shell.screen import Screen
from firmware.ui.colours import BLACK, DIM, GREY, ORANGE, SWELL, WHITE
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.shell.shell import Shell


class Listing(Screen):
    """`keys` are the rows. The selected one scrolls if it is too long."""

    heading = ""
    heading_ink = ORANGE
    needs_heading = False  # The smallest panels otherwise give both their rows to the list.
    highlight = SWELL

    def __init__(self, shell: Shell, back: Screen, keys: list[str]) -> None:
        super().__init__(shell)
        self.back = back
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

    def choose(self, key: str) -> None:
        raise NotImplementedError

    def adjust(self, key: str, step: int) -> None:
        """Left or right on a row."""

    def go_back(self) -> None:
        self.shell.sound.play("back")
        self.shell.go(self.back)

    def selection(self) -> str | None:
        return self.keys[self.selected]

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

    def press(self, button: int) -> None:
        if button == B:
            self.go_back()
        elif button == A:
            self.shell.sound.play("select")
            self.choose(self.keys[self.selected])
        elif button in (LEFT, RIGHT):
            self.adjust(self.keys[self.selected], 1 if button == RIGHT else -1)
        elif button in (UP, DOWN):
            self.shell.sound.play("tick")
            self.selected = (self.selected + (1 if button == DOWN else -1)) % len(self.keys)
            self.refresh()

    def click(self, x: int, y: int) -> None:
        line = (y - self.rows[0].y) // PITCH
        if 0 <= line < min(len(self.rows), len(self.keys)):
            self.selected = self.top + line
            self.refresh()
            self.press(A)


class Confirm(Listing):
    name = "confirm"
    needs_heading = True

    def __init__(self, shell: Shell, question: str, action: Callable[[], None]) -> None:
        super().__init__(shell, shell.screen, ["no", "yes"])
        self.heading = question
        self._action = action

    def choose(self, key: str) -> None:
        self.shell.go(self.back)
        if key == "yes":
            self._action()


class Page(Listing):
    """Text wrapped to the panel. Words would not fit a narrow one, so there each line scrolls."""

    name = "help"
    heading = "help"

    def __init__(self, shell: Shell, back: Screen, text: str) -> None:
        self._wrapped = shell.canvas.width >= 48
        lines = [line for line in text.split("\n") if line.strip()]
        if self._wrapped:
            lines = [part for line in lines for part in _wrap(shell, line)]
            self.highlight = BLACK
        super().__init__(shell, back, lines)

    def selection(self) -> None:
        return None

    def text(self, key: str) -> str:
        return key

    def ink(self, key: str, selected: bool) -> int:
        return WHITE if selected or self._wrapped else GREY

    def press(self, button: int) -> None:
        if button in (A, B):
            self.go_back()
        elif button in (UP, DOWN):
            last = max(len(self.keys) - (len(self.rows) if self._wrapped else 1), 0)
            self.selected = min(max(self.selected + (1 if button == DOWN else -1), 0), last)
            if self._wrapped:
                self.top = self.selected
            self.refresh()

    def click(self, x: int, y: int) -> None:
        """Turns to the next line, and leaves after the last."""
        selected = self.selected
        self.press(DOWN)
        if self.selected == selected:
            self.go_back()


def _wrap(shell: Shell, sentence: str) -> list[str]:
    measure, room = shell.canvas.measure, shell.canvas.width - 1
    lines: list[str] = []
    used = room
    for word in sentence.split():
        width = measure(word)
        if used + 3 + width <= room:
            lines[-1] += " " + word
            used += 3 + width
            continue
        while width > room:  # No letter is wider than five LEDs and a gap.
            lines.append(word[: room // 6])
            word = word[room // 6 :]
            width = measure(word)
        lines.append(word)
        used = width
    return lines
