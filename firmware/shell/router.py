"""Takes the console from screen to screen. Only it and its journeys load or drop a module."""

from __future__ import annotations

from firmware.memory import modules
from firmware.shell.arcade import HOME
from firmware.shell.routes import STAY
from firmware.shell.whereabouts import Whereabouts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.model.session import Session
    from firmware.shell.arcade import Arcade
    from firmware.shell.keys import Keys
    from firmware.shell.routes import Route
    from firmware.shell.stage import Stage
    from hal.line import Line
    from hal.serial import Serial

_JOURNEY, _ENTRANCES = "firmware.shell.journey", "firmware.shell.match_routes"
# What a board that is short of heap does without during play.
_FOR_MENUS = (
    _ENTRANCES,
    "firmware.saves.records",
    "firmware.lang",
    "firmware.ui.colours",
    "firmware.ui.pictures",
    "firmware.screens.listing",
    "firmware.ui.marked_rows",
    "firmware.ui.carousel",
)
_LAYOUTS = (
    "firmware.views.layout",
    HOME + "rows_layout",
    "firmware.ui.card",
    "firmware.ui.posters",
)
_SPARE = (800,)
_KIT = ("firmware.kit", "firmware.action", "firmware.ui.music")
_LINK_CALLS = ("firmware.host.calls", "firmware.host.state")
_LINK_SESSIONS = (
    "firmware.host.script",
    "firmware.host.live",
    "firmware.host.scratch",
    "firmware.host.picture",
    "firmware.host.remote",
    "firmware.host.steps",
    "hal.virtual_input",
)


class Router(Whereabouts):
    task: Iterator[int] | None = None  # The way to the next screen, while that takes time.

    def __init__(
        self, stage: Stage, keys: Keys, serial: Serial, arcade: Arcade, line: Line | None = None
    ) -> None:
        super().__init__(stage, keys, serial, arcade)
        self._opponents_modules: list[str] = []
        if line:
            arcade.has_line = stage.canvas.has_line = True
            self.line_watcher = modules.load("firmware.shell.line_watcher").LineWatcher(
                line, stage, _drop_peer
            )
        modules.load("firmware.shell.settings").Settings(stage).apply()

    def follow(self, route: Route | None) -> None:
        """Set out. The shell advances `task` a frame at a time."""
        if route:
            self.task = self.following(route)

    def jump(self, route: Route) -> None:
        """Go at once."""
        self.task = None
        for _ in self.following(route):
            pass

    def enter(self, way: str, *arguments: Any) -> None:
        """Follow one of the entrances. A host may ask for that in mid-game, with none loaded."""
        self._dismiss_opponent()
        self.follow(getattr(modules.find(_ENTRANCES), way)(self.arcade, *arguments))

    def following(self, route: Route) -> Iterator[int]:
        """The whole way, as a task."""
        self._dismiss_opponent()
        if route.place == STAY:  # A setup may have given way to another view.
            self.drop_layouts()
        yield from modules.load(_JOURNEY).Journey(self).along(route)
        # These hold on to the screen that gave the route, and on a board to the journey.
        route.arguments, route.work = (), None
        if self.play and self.screen is self.play:
            session, short = self.arcade.current(), self.arcade.short_of_heap
            if short:
                modules.erase(_JOURNEY)
                modules.forget(*_FOR_MENUS)
            # A setup needs no opponent, and the view that follows it needs the room.
            if session.needs_opponent() and not (short and self.play.setting_up):
                self._call_opponent(session)

    def drop_layouts(self) -> None:
        """A game has made its view, and needs these no more."""
        modules.forget(HOME + self.arcade.name + ".layout", *_LAYOUTS)

    def _call_opponent(self, session: Session) -> None:
        """After the view, whose layout has come and gone by then."""
        self.stage.sound.stop()
        before = modules.loaded()
        # The opponent would take every large hole, and leave none for what play briefly needs.
        spare, kept = modules.hold_blocks(_SPARE), self.arcade.kept_room
        while True:
            try:
                if not session.opponent:
                    session.make_opponent(self.arcade.rng)
                    kept.clear()
                    modules.collect()
                session.prepare_opponent()
                break
            except MemoryError:  # Making it briefly needs more than it keeps.
                if not (spare or kept):
                    raise
                (spare or kept).clear()
        spare.clear()
        self._opponents_modules = [name for name in modules.loaded() if name not in before]

    def _dismiss_opponent(self) -> None:
        """Only on a board that has no room for a menu beside it. Its tables' holes are kept."""
        arcade = self.arcade
        if arcade.short_of_heap and arcade.session and arcade.session.opponent:
            arcade.session.opponent = self.screen.thought = None
            for name in self._opponents_modules:
                # A maker's view may have come to use a module that the opponent brought.
                (modules.erase if name.startswith(HOME) else modules.forget)(name)
            arcade.kept_room = modules.hold_blocks(arcade.game.tables)

    def leave_game(self) -> None:
        """Store the match, and drop the game's modules."""
        arcade = self.arcade
        arcade.save()
        arcade.store.packer.forget()
        arcade.kept_room.clear()
        arcade.name, arcade.session, self.play = "", None, None
        arcade.game = None  # type: ignore[assignment]
        self.stage.sound.loop(None)
        modules.forget(HOME, *(_KIT + arcade.added))

    def abandon_game(self, out_of_memory: bool) -> None:
        """After an exception. Its memory is needed, and its match may be half changed."""
        arcade = self.arcade
        self.task = self.play = None
        self.leave_screens()
        if out_of_memory:
            self.worn = True
        if arcade.session and out_of_memory:
            # No fault of the game's, so every move that was shown stands, and now there is room.
            arcade.session.opponent = None
        else:
            arcade.session = None
        self.leave_game()
        arcade.store.rest()  # If not even the error can be shown, a restart comes next.


def _drop_peer() -> None:
    modules.forget("firmware.peer")


def drop_link_calls() -> None:
    """The link's seldom used part makes room for a session."""
    modules.forget(*_LINK_CALLS)


def drop_link_sessions() -> None:
    """One kind of session makes room for the next."""
    modules.forget(*_LINK_SESSIONS)


def drop_link() -> None:
    modules.forget("firmware.host", *(_LINK_SESSIONS + _LINK_CALLS))
