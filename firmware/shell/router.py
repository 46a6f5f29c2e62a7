"""Takes the console from screen to screen. Nothing else in it loads or drops a module."""

from __future__ import annotations

from firmware import modules
from firmware.game import RefusedError
from firmware.shell import routes
from firmware.shell.arcade import HOME, title_of
from firmware.shell.routes import WHOLE_FRAME, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import GREY
from firmware.ui.font import HEIGHT
from firmware.ui.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.screens.play import PlayScreen
    from firmware.shell.arcade import Arcade
    from firmware.shell.keys import Keys
    from firmware.shell.porter import Porter
    from firmware.shell.stage import Stage
    from hal.line import Line
    from hal.serial import Serial

_SCREENS = "firmware.screens."
# Once a screen has been made, these stay in memory only for as long as it uses them.
_PASSING = (
    _SCREENS,
    "firmware.settings",
    "firmware.lang.",
    "firmware.ui.latin",
    "firmware.saves.parser",
    "firmware.saves.scores",
    "firmware.snapshot",
)
# The same, for a game's view. Each name costs a millisecond to forget, so menus do not.
_LAYOUTS = ("firmware.layout", HOME + "rows_layout", "firmware.ui.card", "firmware.ui.posters")
_KIT = ("firmware.kit", "firmware.action", "firmware.ui.music")
_LINK_CALLS = "firmware.link.calls"
_LINK = ("firmware.link", "firmware.shell.remote", "firmware.shell.state", "hal.virtual")
# A board keeps every name that it has met. Past this many of added games', the next might not fit.
MOST_ADDED_NAMES = 400
_TABLES, _LARGEST_TABLE = 5, 1400  # As many, and as many bytes, as a built-in opponent needs.


class Loading(Screen):
    """Stands between two screens, so that the first can be dropped before the second is loaded."""

    name = "loading"

    def __init__(self, stage: Stage, title: str = "") -> None:
        super().__init__(stage)
        self._title = title

    def paint(self) -> None:
        canvas = self.canvas
        label = Label(canvas, 0, (canvas.height - HEIGHT) // 2, canvas.width)
        fits = canvas.measure(self._title + "...") <= canvas.width
        label.set(self._title * fits + "...", GREY)
        label.draw(0)


class Router:
    task: Iterator[int] | None = None  # The way to the next screen, while that takes time.
    play: PlayScreen | None = None  # The match's screen, which others may cover.
    porter: Porter | None = None  # Of the line to another console, if there is one.
    arrived = False  # Set when the screen changes.
    restart_due = False  # Only a restart would give the heap its room back, and no game is open.
    _worn = False
    _added_names = 0

    def __init__(
        self, stage: Stage, keys: Keys, serial: Serial, arcade: Arcade, line: Line | None = None
    ) -> None:
        self.screen: Screen = Loading(stage)
        self._stage = stage
        self._keys = keys
        self._serial = serial
        self._arcade = arcade
        self._came_by = Route(routes.MENU)  # To the present screen.
        # Each covered screen's route, with the screen itself or else its bookmark.
        self._behind: list[tuple[Route, Any]] = []
        if line:
            arcade.has_line = stage.canvas.has_line = True
            self.porter = modules.load("firmware.shell.porter").Porter(line, stage, _drop_peer)
        modules.load("firmware.settings.choices").Settings(stage).apply()

    def follow(self, route: Route | None) -> None:
        """Set out. The shell advances `task` a frame at a time."""
        if route:
            self.task = self.following(route)

    def jump(self, route: Route) -> None:
        """Go at once."""
        self.task = None
        for _ in self.following(route):
            pass

    def following(self, route: Route | None) -> Iterator[int]:
        """The whole way, as a task."""
        arcade = self._arcade
        while route:
            place = route.place
            if route.game and route.game != arcade.name:
                yield from self._load_game(route.game, place != routes.STAY)
            if route.work:
                yield from route.work
            if place == routes.STAY:
                self._show(self.screen)
                route = None
            elif place == routes.BACK:
                route = self._back(*route.arguments)
            elif place == routes.PLAY:
                yield from self._enter_match()
                route = Route(routes.OVER) if arcade.current().over() else None
            else:
                self._make_way(place)
                self._arrive(route)
                route = None

    def _arrive(self, route: Route, bookmark: Any = None) -> Any:
        screen = self._make(route.place, route.arguments)
        if bookmark is not None:
            screen.reopen(bookmark)
        self._came_by = Route(route.place, *route.arguments)
        self._show(screen)
        return screen

    def _make(self, place: int, arguments: tuple[Any, ...]) -> Any:
        """Each screen is handed the stage, what else it uses, and then its route's arguments."""
        arcade, play = self._arcade, self.play
        session = arcade.session
        playing = "linked" if session and session.linked else "play"
        playing = "action" if session and session.match.game.size else playing
        uses: tuple[Any, ...]
        module, uses = {
            routes.TITLE: ("title", ()),
            routes.MENU: ("menu", (arcade, _icon_of)),
            routes.GAME_MENU: ("options", (arcade, True)),
            routes.NEW_GAME: ("options", (arcade, False)),
            routes.PLAY: (playing, (session, self._keys, arcade.rng)),
            routes.OVER: ("over", (arcade, play)),
            routes.PAUSE: ("pause", (play,)),
            routes.REPLAY: ("replay", (arcade, play)),
            routes.SAVE: ("slots", (arcade, True)),
            routes.OPEN: ("slots", (arcade, False)),
            routes.HELP: ("help", (arcade,)),
            routes.CONFIRM: ("confirm", ()),
            routes.SETTINGS: ("settings", (arcade.store,)),
            routes.SAVES: ("saves", (arcade,)),
            routes.SELF_TEST: ("self_test", ()),
            routes.ATTRACT: ("attract", (arcade, self._keys)),
            routes.CALLING: ("lobby", (arcade, self.porter)),
            routes.INVITED: ("lobby", (arcade, self.porter)),
            routes.ERROR: ("errors", (self._serial,)),
            routes.REFUSAL: ("errors", (self._serial,)),
        }[place]
        try:
            # Not `modules.load`, whose collection would take longer than the import.
            return modules.find(_SCREENS + module).SCREEN(self._stage, *(uses + arguments))
        finally:
            modules.forget(*_PASSING, but=_SCREENS + "play")

    def _make_way(self, place: int) -> None:
        """Put the present screen behind the next, or let go of it and of all before it."""
        if place >= routes.PAUSE and not isinstance(self.screen, Loading):
            # A question's answer belongs to the screen that asked, so that one stays whole.
            bookmark = None if place == routes.CONFIRM else self.screen.bookmark()
            self._behind.append((self._came_by, self.screen if bookmark is None else bookmark))
            self._show(Loading(self._stage))
            return
        self._leave_screens()
        if place <= routes.MENU:
            self.leave_game()
            self.restart_due = self._worn

    def _leave_screens(self, title: str = "") -> None:
        self._behind.clear()
        self._show(Loading(self._stage, title))

    def _show(self, screen: Screen) -> None:
        if screen is not self.screen:
            left, self.screen = self.screen, screen
            left.leave()
            self._keys.stop_repeating()
            self.arrived = True
        if screen.dimmed != self._stage.dimmed:
            self._stage.light(screen.dimmed)
        self._stage.stale = True

    def _back(self, onward: Any = None) -> Route | None:
        if not self._behind:
            return Route(routes.MENU)
        self._show(Loading(self._stage))
        if self._arcade.name and self._behind[0][0].place <= routes.MENU:
            self.leave_game()  # One that was loaded for a demonstration.
        route, kept = self._behind.pop()
        if isinstance(kept, Screen):
            self._came_by = route
            self._show(kept)
        else:
            self._arrive(route, kept)
        return onward() if onward else None

    def _enter_match(self) -> Iterator[int]:
        arcade = self._arcade
        session = arcade.current()
        arcade.latest, self.play = arcade.name, None
        self._stage.sound.loop(None)
        if session.needs_opponent():
            if self.porter:
                self.porter.close()
            self._leave_screens(title_of(arcade.name, self._stage.canvas))
            yield from self._pausing()
            modules.collect()
            session.make_opponent(arcade.rng)
            arcade.kept_room.clear()
            modules.collect()
            session.prepare_opponent()
        else:
            self._leave_screens()
            if session.linked:
                arcade.kept_room.clear()
        self.play = self._arrive(Route(routes.PLAY))
        modules.forget(HOME + arcade.name + ".layout", *_LAYOUTS)

    def _load_game(self, name: str, announced: bool) -> Iterator[int]:
        arcade = self._arcade
        if name not in arcade.names:
            raise RefusedError(f"no game is named {name}; there are {', '.join(arcade.names)}")
        if announced:
            self._leave_screens(title_of(name, self._stage.canvas))
        self.leave_game()
        yield from self._pausing()
        package = arcade.packages[arcade.names.index(name)]
        names = modules.borrow("firmware.names") if package in arcade.added else None
        before = names.count() if names else 0
        modules.collect()
        if package not in arcade.added:  # The imports' small objects would fill every large hole.
            arcade.kept_room = modules.hold_blocks(_TABLES, _LARGEST_TABLE)
        arcade.game = modules.find(package + ".game").GAME
        if arcade.game.size:
            arcade.game._insist_on_room(name, self._stage.canvas)
        arcade.name = name
        if names:
            self._added_names += names.count() - before
            self._worn = self._worn or self._added_names > MOST_ADDED_NAMES

    def _pausing(self) -> Iterator[int]:
        """Let the panel show what is coming, and end the sound: an import would hold its note."""
        yield WHOLE_FRAME
        yield WHOLE_FRAME
        self._stage.sound.stop()

    def leave_game(self) -> None:
        """Store the match, and drop the game's modules."""
        arcade = self._arcade
        arcade.save()
        arcade.store.packer.forget()
        arcade.kept_room.clear()
        arcade.name, arcade.session, self.play = "", None, None
        arcade.game = None  # type: ignore[assignment]
        self._stage.sound.loop(None)
        modules.forget(HOME, *(_KIT + arcade.added))

    def abandon_game(self, out_of_memory: bool) -> None:
        """After an exception. Its memory is needed, and its match may be half changed."""
        arcade = self._arcade
        self.task = self.play = None
        self._leave_screens()
        if out_of_memory:
            self._worn = True
        if arcade.session and out_of_memory:
            # No fault of the game's, so every move that was shown stands, and now there is room.
            arcade.session.opponent = None
        else:
            arcade.session = None
        self.leave_game()
        arcade.store.rest()  # If not even the error can be shown, a restart comes next.


def _icon_of(package: str) -> Any:
    """A game's ICON, without its code."""
    try:
        return modules.find(package).ICON
    finally:
        modules.forget(package)


def _drop_peer() -> None:
    modules.forget("firmware.peer")


def drop_link_calls() -> None:
    """The link's seldom used part makes room for a session."""
    modules.forget(_LINK_CALLS)


def drop_link() -> None:
    modules.forget(*_LINK)
