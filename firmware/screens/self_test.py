"""Finds bad wiring: labelled colours, corners and rows, a scale, and each button."""

from __future__ import annotations

from firmware.shell.routes import BACK, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import CELL, DIM, GREY, ORANGE, WHITE
from firmware.ui.font import HEIGHT
from firmware.ui.label import Label
from hal.buttons import EXTRA, NAMES, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.shell.stage import Stage

_PRIMARIES = (("red", 0xFF0000), ("green", 0x00FF00), ("blue", 0x0000FF))
_PURE = CELL + 1
_SCALE = ("C5", "D5", "E5", "F5", "G5", "A5", "B5", "C6")
_PAGE_MS = 1600


class SelfTest(Screen):
    """The patterns run round by themselves, since the buttons may be what is broken."""

    name = "self_test"
    patience_ms = 600_000

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._audible = stage.sound.enabled
        canvas = self.canvas
        self._label = Label(canvas, 0, (canvas.height - HEIGHT) // 2, canvas.width)
        self._pressed: list[int] = []
        self._last = -1
        self._page = ""

    def selection(self) -> str:
        return self._page

    def paint(self) -> None:
        stage = self.stage
        # The games' colours are mixed, but a swapped wire shows only in a pure one.
        stage.palette = stage.palette[:_PURE] + [colour for _, colour in _PRIMARIES]
        self.canvas.display.set_palette(stage.palette)
        stage.sound.enabled = True
        self._steps = self._patterns()
        self._delay_ms = 0

    def leave(self) -> None:
        self.stage.sound.enabled = self._audible
        self.stage.light(False)

    def update(self, ms: int) -> None:
        self._delay_ms -= ms
        if self._delay_ms <= 0:
            self._delay_ms = next(self._steps)
        if self._label.text:
            self._label.draw(ms)

    def press(self, button: int) -> Route | None:
        if button == B == self._last:
            return Route(BACK)
        self._last = button
        self._pressed += [button] * (button not in self._pressed)
        self.stage.sound.play("120 " + _SCALE[button])
        self._turn_to(NAMES[button], self.canvas.say("buttons").split()[button], WHITE)
        pitch = min(self.canvas.width // 8, 4)
        for each in range(EXTRA + (EXTRA in self._pressed)):
            ink = ORANGE if each == button else GREY if each in self._pressed else DIM
            x = self.canvas.width // 2 + (each - 3) * pitch
            self.canvas.fill(x, self.canvas.height - pitch, pitch - 1, pitch - 1, ink)
        self._steps = self._patterns()
        self._delay_ms = 2 * _PAGE_MS
        return None

    def _turn_to(self, page: str, text: str, ink: int) -> None:
        self._page = page
        self.canvas.clear()
        self._label.set(text, ink)
        self._label.paint()

    def _patterns(self) -> Iterator[int]:
        canvas = self.canvas
        width, height, say = canvas.width, canvas.height, canvas.say
        while True:
            for index, (name, _) in enumerate(_PRIMARIES):
                self._turn_to(name, say(name), _PURE + index)
                for y in (0, height - height // 8):
                    canvas.fill(0, y, width, height // 8, _PURE + index)
                yield max(self._label.reading_ms(), _PAGE_MS)
            self._turn_to("corners", "", WHITE)
            canvas.outline(0, 0, width, height, GREY)
            for corner in range(4):
                x, y = (2, width - 5)[corner % 2], (1, height - 8)[corner // 2]
                canvas.text(x, y, str(corner + 1), WHITE)
            yield 2 * _PAGE_MS
            self._turn_to("rows", "", WHITE)
            for y in range(height):
                canvas.clear()
                canvas.fill(0, y, width, 1, WHITE)
                canvas.text(2, y + 1 if y < height // 2 else y - HEIGHT, str(y + 1), ORANGE)
                yield 160
            self._turn_to("scale", "", WHITE)
            canvas.text(1, 0, "♪", WHITE)
            for index, note in enumerate(_SCALE):
                self.stage.sound.play("220 " + note)
                bar = (index + 1) * height // len(_SCALE)
                canvas.fill(index * width // 8, height - bar, width // 8 - 1, bar, ORANGE)
                yield 280
            self._turn_to("buttons", say("test_buttons"), WHITE)
            yield self._label.reading_ms() + _PAGE_MS


SCREEN = SelfTest
