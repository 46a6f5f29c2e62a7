"""Finds bad wiring: labelled colours, corners and rows, a scale, and each button."""

from __future__ import annotations

from firmware.shell.routes import BACK, Route
from firmware.shell.screen import Screen
from firmware.ui.card import Card
from firmware.ui.colours import CELL, DIM, GREY, ORANGE, WHITE
from firmware.ui.font import HEIGHT, PITCH
from firmware.ui.label import Label
from firmware.ui.pictures import picture_of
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
        super().update(ms)

    def press(self, button: int) -> Route | None:
        if button == B == self._last:
            return Route(BACK)
        self._last = button
        self._pressed += [button] * (button not in self._pressed)
        self.stage.sound.play("120 " + _SCALE[button])
        canvas, name = self.canvas, NAMES[button]
        word = canvas.say("buttons").split()[button]
        self._turn_to(name, word, WHITE, picture_of(name, ""))
        pitch = min(canvas.width // 8, canvas.height // 8, 4)
        side = max(pitch - 1, 1)
        for each in range(EXTRA + (EXTRA in self._pressed)):
            ink = ORANGE if each == button else GREY if each in self._pressed else DIM
            x = canvas.width // 2 + (each - 3) * pitch
            canvas.fill(x, canvas.height - pitch, side, side, ink)
        self._steps = self._patterns()
        self._delay_ms = 2 * _PAGE_MS
        return None

    def _turn_to(self, page: str, text: str = "", ink: int = WHITE, picture: bytes = b"") -> int:
        """Gives the time that it takes to read. The words keep clear of the top and the bottom."""
        self._page = page
        canvas = self.canvas
        canvas.clear()
        margin = canvas.height // 8 * (canvas.height > 2 * PITCH)
        part: Card | Label
        if picture:
            part = Card(canvas, 0, margin, canvas.width, canvas.height - margin - max(margin, 1))
            part.set(picture, text, ink)
        else:
            part = Label(canvas, 0, (canvas.height - HEIGHT) // 2, canvas.width)
            part.set(text, ink)
        self.parts = [part] if text else []
        return max(part.reading_ms(), _PAGE_MS)

    def _patterns(self) -> Iterator[int]:
        while True:
            yield from self._lamps() if self.canvas.mono else self._colours()
            yield from self._corners()
            yield from self._rows()
            yield from self._scale()
            text = self.canvas.say("test_buttons")
            yield self._turn_to("buttons", text, WHITE, picture_of("game")) + _PAGE_MS

    def _colours(self) -> Iterator[int]:
        canvas = self.canvas
        band = canvas.height // 8
        for index, (name, _) in enumerate(_PRIMARIES):
            word = canvas.say(name)
            # Where the name would have to scroll through a slit, its first letter says enough.
            ms = self._turn_to(name, word if canvas.width >= 16 else word[0], _PURE + index)
            for y in (0, canvas.height - band)[band < 2 :]:
                canvas.fill(0, y, canvas.width, band, _PURE + index)
            yield ms

    def _lamps(self) -> Iterator[int]:
        """With one colour, what can be wrong is an LED that is dead, or tied to the next."""
        canvas = self.canvas
        self._turn_to("all")
        canvas.display.fill_rect(0, 0, canvas.width, canvas.height, WHITE)
        yield _PAGE_MS
        for columns in ((0x55, 0xAA), (0xAA, 0x55)):
            self._turn_to("chequer")
            for y in range(0, canvas.height, 8):
                canvas.stamp(0, y, columns * (canvas.width // 2), WHITE)
            yield _PAGE_MS // 2

    def _corners(self) -> Iterator[int]:
        """Numbered in reading order: all at once, or one at a time where they do not fit."""
        canvas = self.canvas
        width, height = canvas.width, canvas.height
        together = min(width, height) >= 2 * PITCH
        for corner in range(4):
            right, low = corner % 2, corner // 2
            if not (together and corner):
                self._turn_to("corners")
            if together:
                canvas.text(
                    width - 5 if right else 2, height - 8 if low else 1, str(corner + 1), WHITE
                )
                canvas.outline(0, 0, width, height, GREY)
            else:
                canvas.text(width // 2 - 2 + right, height // 2 - 4 + low, str(corner + 1), WHITE)
                canvas.fill((width - 3) * right, (height - 1) * low, 3, 1, ORANGE)
                canvas.fill((width - 1) * right, (height - 3) * low, 1, 3, ORANGE)
                yield _PAGE_MS // 2
        if together:
            yield 2 * _PAGE_MS

    def _rows(self) -> Iterator[int]:
        canvas = self.canvas
        height = canvas.height
        for y in range(height):
            self._turn_to("rows")
            if height > PITCH:
                canvas.text(2, y + 1 if y < height // 2 else y - HEIGHT, str(y + 1), ORANGE)
            canvas.fill(0, y, canvas.width, 1, WHITE)
            yield 160

    def _scale(self) -> Iterator[int]:
        """The bars rise with the notes, and show where there is no buzzer to hear."""
        canvas = self.canvas
        width, height = canvas.width, canvas.height
        self._turn_to("scale")
        if width >= 2 * PITCH <= height:
            canvas.text(1, 0, "♪", WHITE)
        for index, note in enumerate(_SCALE):
            self.stage.sound.play("220 " + note)
            bar = (index + 1) * height // len(_SCALE)
            canvas.fill(index * width // 8, height - bar, max(width // 8 - 1, 1), bar, ORANGE)
            yield 280


SCREEN = SelfTest
