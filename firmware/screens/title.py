"""The title: the logo, with a glint that runs along it."""

from __future__ import annotations

from firmware.screens.logo import NAME, Logo
from firmware.shell.routes import MENU, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import GREY, WHITE
from firmware.ui.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

_GLINT_MS = 120
_GLINT_STEPS = 24  # Seven letters, and then a rest.
_LETTER_STEPS = 3  # For each letter, where the name is spelled out.


class Title(Screen):
    name = "title"
    patience_ms = 30_000

    def __init__(self, stage: Stage, arcade: Arcade) -> None:
        super().__init__(stage)
        _turn_to_unfinished(arcade)
        canvas = self.canvas
        self._logo = Logo(canvas.display)
        self._ms = 0
        if self._logo.prompt_y:
            self._prompt = Label(canvas, 0, self._logo.prompt_y, canvas.width)
            self.parts.append(self._prompt)

    def bookmark(self) -> bool:
        return True

    def paint(self) -> None:
        if self._logo.prompt_y:
            words = self.canvas.say("press_a")
            self._prompt.set(words if self._prompt.holds(words) else self.canvas.say("[A]"), GREY)
        super().paint()
        self._logo.draw()

    def update(self, ms: int) -> None:
        before = self._ms // _GLINT_MS
        self._ms = (self._ms + ms) % (_GLINT_MS * _GLINT_STEPS)
        now = self._ms // _GLINT_MS
        if self._logo.pages[-1]:
            self._spell(before, now)
        elif now != before:
            for index, ink in ((before - 2, None), (now - 2, WHITE)):
                if 0 <= index < len(NAME):
                    self._logo.letter(index, ink)
                    self.canvas.changed = True
        super().update(ms)

    def _spell(self, before: int, now: int) -> None:
        pages = self._logo.pages + self._logo.pages[-1:]  # The last stays up for the rest.
        if pages[now // _LETTER_STEPS] != pages[before // _LETTER_STEPS]:
            self.canvas.clear()
            self._logo.draw(pages[now // _LETTER_STEPS])

    def press(self, button: int) -> Route:
        self.stage.sound.play("select")
        return Route(MENU)


def _turn_to_unfinished(arcade: Arcade) -> None:
    """Have the menu open there. Where there are several, the saves say which was played last."""
    store = arcade.store
    for name in reversed(arcade.names):
        if "game:" + name in store.values:
            arcade.latest = name
            if store.get("latest") == name.encode():
                return


SCREEN = Title
