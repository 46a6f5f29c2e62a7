"""The title, and its dim twin for a console that has gone to sleep."""

from __future__ import annotations

from firmware.shell.screen import Screen
from firmware.ui.colours import BLUE, CYAN, GREEN, GREY, ORANGE, PINK, RED, WHITE, YELLOW
from firmware.ui.font import HEIGHT, PITCH
from firmware.ui.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.shell import Shell

NAME = "DOTCADE"
_INKS = (RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PINK)
_ADVANCE = 4  # Each of these letters is three LEDs wide.
_GLINT_MS = 120
_GLINT_STEPS = 24  # Seven letters, and then a rest.


class Title(Screen):
    name = "title"
    patience_ms = 30_000

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        canvas = self.canvas
        self._scale = scale = 2 if canvas.width >= 2 * _ADVANCE * len(NAME) else 1
        lines = (NAME,) if canvas.width >= _ADVANCE * len(NAME) else (NAME[:3], NAME[3:])
        prompt = canvas.height >= (len(lines) * scale + 2) * PITCH
        height = (len(lines) * scale + prompt) * PITCH + 3 * prompt
        y = (canvas.height - height) // 2
        self._places = []
        for line in lines:
            x = (canvas.width - (len(line) * _ADVANCE - 1) * scale) // 2
            self._places += [(x + index * _ADVANCE * scale, y) for index in range(len(line))]
            y += PITCH * scale
        self._prompt = Label(canvas, 0, y + 3, canvas.width)
        self.parts += [self._prompt] * prompt
        self._ms = 0

    def paint(self) -> None:
        super().paint()
        self._prompt.set(self.canvas.say("press_a"), GREY)
        for index in range(len(NAME)):
            self._letter(index, _INKS[index])
        if self.parts:
            for index, (x, y) in enumerate(self._places):
                scale = self._scale
                self.canvas.fill(x + scale, y + HEIGHT * scale, scale, scale, _INKS[index])

    def update(self, ms: int) -> None:
        before = self._ms // _GLINT_MS
        self._ms = (self._ms + ms) % (_GLINT_MS * _GLINT_STEPS)
        now = self._ms // _GLINT_MS
        if now != before:
            for index, ink in ((before - 2, None), (now - 2, WHITE)):
                if 0 <= index < len(NAME):
                    self._letter(index, ink or _INKS[index])
        super().update(ms)

    def _letter(self, index: int, ink: int) -> None:
        x, y = self._places[index]
        self.canvas.text(x, y, NAME[index], ink, self._scale)

    def press(self, button: int) -> None:
        self.shell.sound.play("select")
        self.shell.go(self.shell.arcade.menu)
