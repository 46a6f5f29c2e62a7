"""Runs the tests, and keeps what a bug report needs. It names no user and no folder."""

import platform
import time
from collections.abc import Callable

from dotcade import __version__
from dotcade.checkup.outcome import FailedError, SkippedError
from dotcade.errors import UserError
from dotcade.host.board import Board

_ABOUT = "import sys; result = [sys.version, getattr(sys.implementation, '_machine', sys.platform)]"
_PASSED, _FAILED, _SKIPPED = "ok", "FAILED", "skipped"


class Report:
    def __init__(self, board: Board, emulated: bool) -> None:
        version, machine = board.execute(_ABOUT)
        profile = board.profile
        parts = [profile.panel.title, *(part.kind for part in profile.others)]
        if not board.knows_profile:
            parts = [f"{profile.width}x{profile.height}, a profile of its builder's"]
        self.lines = [
            f"Dotcade {__version__}, Python {platform.python_version()}, {platform.platform()}",
            f"Board: {'emulated ' * emulated}{machine}; {version.rpartition('; ')[2]}",
            f"Build: {board.name} ({', '.join(parts)})",
            "",
        ]
        self.failed: list[str] = []
        self._outcomes: list[str] = []

    def run(self, name: str, test: Callable[[], str]) -> str:
        """Gives its line."""
        began = time.monotonic()
        try:
            outcome, found = _PASSED, test()
        except SkippedError as reason:
            outcome, found = _SKIPPED, str(reason)
        except (FailedError, UserError, ValueError) as error:  # The last is a board's refusal.
            outcome, found = _FAILED, " ".join(str(error).split())
            self.failed.append(name)
        self._outcomes.append(outcome)
        self.lines.append(f"{outcome:8}{name:15}{time.monotonic() - began:5.1f} s  {found}")
        return self.lines[-1]

    def text(self, planned: int) -> str:
        passed, failed, skipped = map(self._outcomes.count, (_PASSED, _FAILED, _SKIPPED))
        unreached = planned - len(self._outcomes)
        total = f"{passed} passed, {failed} failed, {skipped} skipped"
        return "\n".join(
            [*self.lines, "", total + f", {unreached} not reached" * bool(unreached), ""]
        )
