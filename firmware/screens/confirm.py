"""A question, asked before anything is lost."""

from __future__ import annotations

from firmware.screens.listing import Listing
from firmware.shell.routes import BACK, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.shell.stage import Stage


class Confirm(Listing):
    """On yes it goes back, and does the `action`, which gives the route from there."""

    name = "confirm"
    needs_heading = True

    def __init__(self, stage: Stage, question: str, action: Callable[[], Route | None]) -> None:
        super().__init__(stage, ["no", "yes"])
        self.heading = question
        self._action = action

    def choose(self, key: str) -> Route:
        return Route(BACK, self._action) if key == "yes" else Route(BACK)


SCREEN = Confirm
