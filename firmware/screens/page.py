"""Text to read, such as a game's help."""

from __future__ import annotations

from firmware import modules
from firmware.shell.listing import Listing
from firmware.ui.colours import BLACK, GREY, WHITE
from hal.buttons import DOWN, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.screen import Screen
    from firmware.shell.shell import Shell


class Page(Listing):
    """Text wrapped to the panel. Words would not fit a narrow one, so there each line scrolls."""

    def __init__(self, shell: Shell, back: Screen | None, text: str) -> None:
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


class Help(Page):
    name = heading = "help"

    def __init__(self, shell: Shell, back: Screen) -> None:
        texts = modules.borrow("firmware.lang." + shell.canvas.language).HELP
        own = shell.arcade.game.help
        super().__init__(shell, back, texts.get(own, own) + "\n" + texts["help_controls"])


def _wrap(shell: Shell, sentence: str) -> list[str]:
    measure, room = shell.canvas.measure, shell.canvas.width - 2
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
