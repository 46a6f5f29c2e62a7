"""Stands between two screens, so that the first can be dropped before the second is loaded."""

from __future__ import annotations

from firmware.shell.screen import Screen
from firmware.ui.colours import GREY
from firmware.ui.font import HEIGHT
from firmware.ui.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.stage import Stage


class Loading(Screen):
    name = "loading"

    def __init__(self, stage: Stage, title: str = "") -> None:
        super().__init__(stage)
        self._title = title

    def paint(self) -> None:
        canvas = self.canvas
        label = Label(canvas, 0, (canvas.height - HEIGHT) // 2, canvas.width)
        fits = canvas.measure(self._title + "...") <= canvas.width
        label.set(self._title * fits + "...", GREY)
        label.draw(0)
