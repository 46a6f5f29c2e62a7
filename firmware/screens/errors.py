"""The screen for an exception, which a player can read and a maker can act on."""

from __future__ import annotations

import traceback

from firmware.screens.page import Page
from firmware.shell.routes import BACK, Route
from firmware.shell.tracebacks import traced
from firmware.ui.colours import RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.stage import Stage
    from hal.serial import Serial

_LONGEST = 160
_FOLDERS = ("firmware", "hal", "simulator", "boards", "dotcade", "code.py")


class ErrorScreen(Page):
    """Shows why a request was turned down, or an exception, which it also reports in full."""

    name = heading = "error"
    heading_ink = RED
    patience_ms = 60_000

    def __init__(self, stage: Stage, serial: Serial, cause: str | Exception) -> None:
        self.refusal = isinstance(cause, str)
        if not isinstance(cause, str):
            report, cause = describe(cause)
            serial.write(report)
        super().__init__(stage, cause)
        self.error = cause
        stage.sound.play("error")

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
