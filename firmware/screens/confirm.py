"""A question, asked before anything is lost."""

from __future__ import annotations

from firmware.shell.listing import Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.shell.screen import Screen
    from firmware.shell.shell import Shell


class Confirm(Listing):
    name = "confirm"
    needs_heading = True

    def __init__(
        self, shell: Shell, back: Screen, question: str, action: Callable[[], None]
    ) -> None:
        super().__init__(shell, back, ["no", "yes"])
        self.heading = question
        self._action = action

    def choose(self, key: str) -> None:
        self.shell.go_back(self.back)
        if key == "yes":
            self._action()
