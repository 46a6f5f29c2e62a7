"""The screen for an exception, which a player can read and a maker can act on."""

from __future__ import annotations

import traceback

from firmware.screens.page import Page
from firmware.shell.routes import BACK, CONFIRM, Route
from firmware.shell.tracebacks import traced
from firmware.ui.colours import RED
from hal.buttons import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.shell.stage import Stage
    from hal.serial import Serial

_LONGEST = 160
_FOLDERS = ("firmware", "hal", "simulator", "boards", "dotcade", "code.py")


class ErrorScreen(Page):
    """Shows why a request was turned down, or an exception, which it also reports in full."""

    name = heading = "error"
    heading_ink = RED
    patience_ms = 60_000

    def __init__(
        self,
        stage: Stage,
        serial: Serial,
        cause: str | Exception,
        words: str = "",
        anyway: Callable[[], Route] | None = None,
    ) -> None:
        """The panel shows any `words` in place of the cause. A offers to go on `anyway`."""
        self._anyway = anyway
        self.refusal = isinstance(cause, str)
        if not isinstance(cause, str):
            report, cause = describe(cause)
            serial.write(report)
        super().__init__(stage, [stage.canvas.say(words) if words else cause])
        self.error = cause
        stage.sound.play("error")

    def press(self, button: int) -> Route | None:
        if button == A and self._anyway:
            return Route(CONFIRM, "ask_anyway", self._anyway)
        return super().press(button)

    def bookmark(self) -> None:
        """Made again, it would report again."""

    def abandon(self) -> Route:
        return Route(BACK)


def describe(error: Exception) -> tuple[str, str]:
    """The full report for the serial console, and its place and message for the panel."""
    report, places = traced("".join(traceback.format_exception(error)))
    summary = f"{type(error).__name__}: {error}"[:_LONGEST]
    # A fault in an added game often surfaces inside the firmware, but its own line is the news.
    places = [place for place in places if not _ours(place[0])] or places
    if places:
        file, line = places[-1]
        summary = f"{file.split('/')[-1]}:{line}\n{summary}"
    for letter in set(report):  # A list of every letter would not fit after a MemoryError.
        if letter >= "\x7f":
            report = report.replace(letter, "?")
    return report, summary


def _ours(file: str) -> bool:
    root = __file__.replace("\\", "/").rpartition("firmware/")[0]
    inside = file[len(root) :] if file.startswith(root) else file
    return inside.split("/")[0] in _FOLDERS or file.startswith("<")


SCREEN = ErrorScreen
