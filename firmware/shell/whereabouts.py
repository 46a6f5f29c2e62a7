"""Where the console is: the screen on the panel, and those that it covers."""

from __future__ import annotations

from firmware.shell.loading import Loading
from firmware.shell.routes import MENU, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.screens.play import PlayScreen
    from firmware.shell.arcade import Arcade
    from firmware.shell.keys import Keys
    from firmware.shell.line_watcher import LineWatcher
    from firmware.shell.screen import Screen
    from firmware.shell.stage import Stage
    from hal.serial import Serial

# A board keeps every name that it has met. Past this many of added games', the next might not fit.
MOST_ADDED_NAMES = 400


class Whereabouts:
    """The part of the router that a journey reads and changes."""

    play: PlayScreen | None = None  # The match's screen, which others may cover.
    line_watcher: LineWatcher | None = None  # Of the line to another console, if there is one.
    arrived = False  # Set when the screen changes.
    worn = False  # Whether only a restart would give the heap its room back.
    restart_due = False  # Whether it is worn, and no game is open.
    names_left = MOST_ADDED_NAMES
    leave_game: Callable[[], None]
    drop_layouts: Callable[[], None]

    def __init__(self, stage: Stage, keys: Keys, serial: Serial, arcade: Arcade) -> None:
        self.screen: Screen = Loading(stage)
        self.stage = stage
        self.keys = keys
        self.serial = serial
        self.arcade = arcade
        self.came_by = Route(MENU)  # To the present screen.
        # Each covered screen's route, with the screen itself or else its bookmark.
        self.behind: list[tuple[Route, Any]] = []

    def show(self, screen: Screen) -> None:
        if screen is not self.screen:
            left, self.screen = self.screen, screen
            left.leave()
            self.keys.stop_repeating()
            self.arrived = True
        if screen.dimmed != self.stage.dimmed:
            self.stage.light(screen.dimmed)
        self.stage.stale = True

    def leave_screens(self, title: str = "") -> None:
        self.behind.clear()
        self.show(Loading(self.stage, title))
