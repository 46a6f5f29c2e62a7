"""A question, asked before anything is lost. It takes no yes until it can have been read."""

from __future__ import annotations

from firmware.screens.listing import Listing, has_room_for_a_list
from firmware.shell.routes import BACK, Route
from firmware.ui.colours import BLACK, ORANGE
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from hal.buttons import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.stage import Stage

_CALM_MS = 700  # After a yes that came too soon: longer than a hammering finger ever pauses.


class Confirm(Listing):
    """On yes it goes back, and calls a function with its arguments for the route from there."""

    name = "confirm"
    needs_heading = True

    def __init__(self, stage: Stage, question: str, *onward: Any) -> None:
        super().__init__(stage, ["no", "yes"])
        self.heading = question
        self._onward = onward
        label = Label(self.canvas, 0, 0, self.canvas.width)
        # With no row of its own, the question comes in behind the answer's picture.
        label.follows = not has_room_for_a_list(self.canvas) and self.canvas.height < 3 * PITCH
        label.set(self.canvas.say(question))
        self._reading_ms = self._left_ms = label.reading_ms()

    def busy(self) -> bool:
        return self._left_ms > 0

    def update(self, ms: int) -> Route | None:
        route, canvas = super().update(ms), self.canvas
        if self.busy():
            self.stage.tell(None)  # On a small panel, a notice would hide the question.
            self._left_ms -= ms
            left = canvas.width * max(self._left_ms, 0) // self._reading_ms
            canvas.fill(0, canvas.height - 1, canvas.width, 1, BLACK)
            canvas.fill(0, canvas.height - 1, left, 1, ORANGE)
            if not self.busy():
                self.stage.stale = True
        return route

    def press(self, button: int) -> Route | None:
        if button == A and self.busy() and self.selection() == "yes":
            return self._too_soon()
        return super().press(button)

    def click(self, x: int, y: int) -> Route | None:
        return self._too_soon() if self.busy() else super().click(x, y)

    def _too_soon(self) -> Route | None:
        self.stage.sound.play("refuse")
        self._left_ms = max(self._left_ms, _CALM_MS)
        return None

    def choose(self, key: str) -> Route:
        return Route(BACK, *self._onward) if key == "yes" else Route(BACK)


SCREEN = Confirm
