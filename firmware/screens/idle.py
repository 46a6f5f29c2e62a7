"""The profile's idle game, which runs in silence until a button is pressed. It stores nothing.

It runs beside whatever it covers. A heap that wears is renewed by a restart instead, on the way
here and on the way back, and the restart's note says what to open again.
"""

from __future__ import annotations

from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.screens.attract import Attract
from firmware.screens.play import PlayScreen
from firmware.shell.beginning import IDLE_FIRST, PLACE_SHIFT
from firmware.shell.door import CLOSING, LEAVING, losses
from firmware.shell.routes import BACK, GAME_MENU, MENU, PAUSE, PLAY, STAY, TITLE, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage


class Idle(Attract):
    """After a restart nothing is `behind` it, and `place` says what was."""

    name = "idle"
    quiet = True
    _tried = False

    def __init__(
        self, stage: Stage, arcade: Arcade, behind: list[tuple[Route, Any]], place: int = MENU
    ) -> None:
        super().__init__(stage, arcade, behind)
        self._pauses = bool(behind) and getattr(behind[-1][1], "real_time", False)
        if arcade.name:
            place = PLAY if arcade.session and not arcade.session.over() else GAME_MENU
        elif behind:
            route, bookmark = behind[0]
            place = TITLE if route.place == TITLE else MENU
            if route.place == MENU and bookmark < len(arcade.names):
                arcade.latest = arcade.names[bookmark]
        self._place = place

    def update(self, ms: int) -> Route | None:
        demo = self._demo
        if self.dimmed:
            return super().update(ms)
        if not demo:  # A game that was refused, as on too small a panel, would be so for ever.
            return self._fall_asleep() if self._tried else self._next_demo()
        over = self._advance(demo, ms)
        self.due_ms = demo.due_ms
        return self._next_demo() if over else None

    def _next_demo(self) -> Route:
        arcade, memory = self._arcade, self._arcade.memory
        self._demo = self.thought = None
        self._tried = True
        memory.wear()
        if not self._borrowed:
            return Route(STAY, game=arcade.idle, work=self._beginning())
        linked = arcade.session and arcade.session.linked
        if not (linked or losses(arcade, "", CLOSING if memory.worn else LEAVING)):
            if memory.worn and memory.alone:
                return self._by_restart(IDLE_FIRST + self._place)
            if memory.has_room_to_demonstrate(True):
                return Route(STAY, work=self._beginning())
        return self._fall_asleep()  # What is only in memory is not put at risk.

    def _beginning(self) -> Iterator[int]:
        arcade = self._arcade
        game = load(arcade.package_of(arcade.idle) + ".game", GAME).GAME
        game.check_panel(arcade.idle, self.canvas.width, self.canvas.height)
        if not (self._borrowed or arcade.memory.has_room_to_demonstrate(False)):
            self._fall_asleep()
            return
        kind = load("firmware.screens.action", GAME).SCREEN if game.is_action else PlayScreen
        yield from self._demonstrating(game, arcade.idle, kind, None)
        self.stage.tell(None)  # Of how to pause.

    def leave(self) -> None:
        self.stage.light(False)  # The game may have had colours of its own.

    def press(self, button: int) -> Route:
        arcade = self._arcade
        if arcade.memory.worn and arcade.memory.alone and not self._borrowed:
            return self._by_restart(self._place)
        return Route(BACK, Route, PAUSE) if self._pauses else Route(BACK)

    def _by_restart(self, place: int) -> Route:
        self._arcade.memory.note = place << PLACE_SHIFT
        return Route(MENU)


SCREEN = Idle
