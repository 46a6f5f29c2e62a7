"""The shell, a frame at a time: a page cannot wait in the firmware's own loop."""

from __future__ import annotations

import json
import random
import sys

from firmware.model.record import FRIEND
from firmware.model.rng import SEEDS
from firmware.shell.door import CLOSING, losses
from firmware.shell.routes import BACK, GAME_MENU, PAUSE, Route
from firmware.shell.settings import SOUND, Settings
from firmware.shell.shell import FRAME_MS, Shell
from firmware.ui.canvas import Canvas
from hal.clock import elapsed
from simulator.web.local_time import LocalTime
from simulator.web.parts import PageDisplay, build_console
from simulator.web.restaging import restage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from simulator.web.files import Files

# The page gets its turn after this long, however fast the device, and thinking then goes on.
_THINKING_MS = 6
_SPEED = 1_000_000  # So it thinks about this many lines a second, whatever board it shows.
_KEY_NAMES = "ENTER", "ESC", "F2", "X"  # As Canvas.button_names.


class Machine:
    """`games` is JSON: the names of those that were added, and the profile's lineup."""

    _files: Files | None = None

    def __init__(self, page: Any, panel: Any, games: str) -> None:
        self._page = page
        self._added, self._lineup = json.loads(games)
        self._console = build_console(page, panel)
        sys.modules["time"] = LocalTime(page.zoneSeconds)  # type: ignore[assignment]
        self._switch_on()

    def frame(self) -> int:
        """Gives the milliseconds until the next one is due."""
        shell, clock = self.shell, self._console.clock
        began = clock.now()
        names = _KEY_NAMES if self._page.controls.byKeyboard else Canvas.button_names
        if names != shell.stage.canvas.button_names:
            shell.stage.canvas.button_names, shell.stage.stale = names, True
        shell.step()
        while shell.thinking() and not shell.pressed and elapsed(began, clock.now()) < _THINKING_MS:
            shell.work()
        return 0 if shell.thinking() else max(FRAME_MS - elapsed(began, clock.now()), 0)

    def state(self) -> str:
        """What the page around the panel follows: python.js's `State`, as JSON."""
        shell, arcade, screen = self.shell, self.shell.arcade, self.shell.router.screen
        record = arcade.session and arcade.session.match.record
        state = {
            "screen": screen.name,
            "error": screen.error or "",
            "game": arcade.name if record or screen.name not in ("attract", "idle") else "",
            "pausable": self._may_pause() or screen.name == "pause",
            "claimed": shell.keys.claimed,
            "twoPads": bool(record and record.mode == FRIEND and arcade.game.is_action),
            "sound": shell.stage.sound.enabled,
        }
        return json.dumps(state)

    def enter(self, game: str) -> None:
        self.shell.router.follow(Route(GAME_MENU, game=game))

    def pause(self) -> None:
        """Or go on, if it is paused."""
        router = self.shell.router
        if self._may_pause():
            router.follow(Route(PAUSE))
        elif router.screen.name == "pause" and not router.task:
            router.follow(Route(BACK))

    def look_away(self) -> None:
        """Stop a real-time game and save, since the page may never get another frame."""
        if self._may_pause() and self.shell.router.screen.real_time:
            self.shell.router.jump(Route(PAUSE))
        self.shell.close()

    def closing_loses(self) -> bool:
        """Whether something is only in memory, as when the saves are full or forbidden."""
        return bool(losses(self.shell.arcade, "", CLOSING))

    def switch_sound(self) -> None:
        """The console's own setting, so that there is only the one."""
        stage = self.shell.stage
        settings = Settings(stage)
        settings.change(SOUND, 1)
        settings.apply()
        self.shell.store.put("settings", stage.settings)
        if self.shell.router.screen.name == "settings":
            restage(self.shell, self._console.display)

    def change_panel(self, panel: Any) -> None:
        self._console.speed = panel.speed
        restage(self.shell, PageDisplay(self._page.leds, panel))

    def files(self) -> Files:
        if not self._files:
            from simulator.web.files import Files  # Few visits need the parsers.

            self._files = Files(self._page, self.shell, self._added, self._switch_on)
        return self._files

    def _may_pause(self) -> bool:
        router = self.shell.router
        return not router.task and (router.screen is router.play or router.screen.name == "over")

    def _switch_on(self) -> None:
        self.shell = Shell(self._console, random.randrange(SEEDS), self._added, self._lineup)
        self.shell.arcade.speed = _SPEED
        self._files = None
