"""The screen for an exception, which a player can read and a maker can act on."""

from __future__ import annotations

from firmware.shell.listing import Page
from firmware.ui.colours import RED

_LONGEST = 160


class ErrorScreen(Page):
    name = "error"
    heading = "error"
    heading_ink = RED
    patience_ms = 60_000

    def abandon(self) -> None:
        self.shell.go(self.back)


def describe(error: Exception) -> tuple[str, str]:
    """The full report for the serial console, and the message with its place for the panel."""
    import traceback  # Here, so that a console that never fails never loads it.

    report = "".join(traceback.format_exception(error))
    summary = f"{type(error).__name__}: {error}"[:_LONGEST]
    places = [line.split('"') for line in report.split("\n") if line.startswith('  File "')]
    # A fault in an added game often surfaces inside the firmware, but its own line is the news.
    places = [place for place in places if "dotcade_games" in place[1]] or places
    if places:
        file = places[-1][1].replace("\\", "/").split("/")[-1]
        summary += f"\n{file}:{places[-1][-1].split()[2].rstrip(',')}"
    return report, summary
