"""Watches the line to another console, and has the protocol in memory only while it is wanted."""

from __future__ import annotations

from firmware.memory.lifetimes import LINK
from firmware.memory.modules import end, load
from hal.line import MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.peer.link import Link
    from firmware.shell.routes import Route
    from firmware.shell.screen import Screen
    from firmware.shell.stage import Stage
    from hal.line import Line


class LineWatcher:
    link: Link | None = None

    def __init__(self, line: Line, stage: Stage) -> None:
        self._line = line
        self._stage = stage

    def opened(self) -> Link:
        if not self.link:
            self.link = load("firmware.peer.link", LINK).Link(self._line, self._stage)
        return self.link

    def close(self) -> None:
        if self.link:
            self.link.warn(None)
            self.link = None
            end(LINK)

    def step(self, screen: Screen, play: Any, ms: int, pressed: bool) -> Route | None:
        linked = play if play and play.session.linked else None
        if not linked and screen.name != "calling":
            # No call disturbs a match on this console alone, which may need all of the heap.
            occupied = play and not play.match.rules.result
            if occupied or (self.link and self.link.idle()):
                self.close()
            if not self.link and (MARK not in self._line.read() or occupied):
                return None
        return self.opened().step(screen, linked, ms, pressed)
