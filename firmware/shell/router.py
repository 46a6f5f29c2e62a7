"""Takes the console from screen to screen, by the routes that the screens answer with."""

from __future__ import annotations

from firmware.memory.lifetimes import CONSOLE
from firmware.memory.modules import load
from firmware.screens.play import PlayScreen
from firmware.shell import routes
from firmware.shell.arcade import title_of
from firmware.shell.loading import Loading
from firmware.shell.routes import WHOLE_FRAME, Route
from firmware.shell.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.arcade import Arcade
    from firmware.shell.keys import Keys
    from firmware.shell.line_watcher import LineWatcher
    from firmware.shell.stage import Stage
    from hal.line import Line
    from hal.serial import Serial


class Router:
    task: Iterator[int] | None = None  # The way to the next screen, while that takes time.
    play: PlayScreen | None = None  # The match's screen, which others may cover.
    line_watcher: LineWatcher | None = None  # If there is a line to another console.
    arrived = False  # Set when the screen changes.

    def __init__(
        self, stage: Stage, keys: Keys, serial: Serial, arcade: Arcade, line: Line | None = None
    ) -> None:
        self.screen: Screen = Loading(stage)
        self._stage = stage
        self._keys = keys
        self._serial = serial
        self._arcade = arcade
        self.came_by = Route(routes.MENU)  # To the present screen.
        # Each covered screen's route, with its bookmark or else the screen itself.
        self.behind: list[tuple[Route, Any]] = []
        if line:
            arcade.has_line = stage.canvas.has_line = True
            arcade.line_side = line.side
            watcher = load("firmware.shell.line_watcher", CONSOLE)
            self.line_watcher = watcher.LineWatcher(line, stage)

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
        """Follow one of the routes into a match, as a host may ask for on any screen."""
        self._arcade.memory.before_menus(self.play)
        self.follow(getattr(load("firmware.shell.match_routes"), way)(self._arcade, *arguments))

    def following(self, route: Route) -> Iterator[int]:
        """The whole way, as a task."""
        self._arcade.memory.before_menus(self.play)
        yield from self._along(route)
        # An action game's result stands beside its painter, whose room the next route then has.
        crowded = self.came_by.place == routes.OVER and self._arcade.game.is_action
        if crowded or self.screen is self.play:
            self._arcade.memory.after_menus(crowded)

    def _along(self, route: Route | None) -> Iterator[int]:
        arcade = self._arcade
        while route:
            place, arguments, game, work = route.take()
            route = None
            if game and game != arcade.name:
                yield from self._open_game(game, announced=place != routes.STAY)
            if work:
                yield from work
            if place == routes.STAY:
                self._show(self.screen)
            elif place == routes.BACK:
                route = self._back(*arguments)
            elif place == routes.PLAY:
                yield from self._clear_for_match()
                self.play = self._arrive(Route(place))
                route = Route(routes.OVER) if arcade.current().over() else None
            else:
                self._make_way(place)
                if arcade.memory.restart_due and arcade.memory.alone:
                    yield WHOLE_FRAME  # The screen would only flash up before the restart.
                if place == routes.MENU and len(arcade.names) == 1:
                    route = Route(routes.GAME_MENU, game=arcade.names[0])
                else:
                    self._arrive(Route(place, *arguments))

    def leave_game(self) -> None:
        self.play = None
        self._stage.sound.loop(None)
        self._arcade.close()

    def abandon_game(self, out_of_memory: bool) -> None:
        """After an exception, which may have left the match half changed."""
        arcade = self._arcade
        self.task = self.play = None
        self._leave_screens()
        if out_of_memory:  # No fault of the game's, so every move that was shown stands.
            arcade.memory.ran_out(arcade.session)
        else:
            arcade.session = None
        self.leave_game()
        arcade.store.rest()  # If not even the error can be shown, a restart comes next.

    def _make(self, route: Route) -> Any:
        """Each screen is handed the stage, what else it uses, and then its route's arguments."""
        arcade, play = self._arcade, self.play
        uses: tuple[Any, ...]
        if route.place == routes.PLAY:
            session = arcade.current()
            module = "linked" if session.linked else "action" if arcade.game.is_action else ""
            module = "puzzle" if session.puzzle else module
            uses = session, self._keys, arcade.rng
        else:
            module, uses = {
                routes.TITLE: ("title", (arcade,)),
                routes.MENU: ("menu", (arcade,)),
                routes.GAME_MENU: ("options", (arcade, True)),
                routes.NEW_GAME: ("options", (arcade, False)),
                routes.OVER: ("over", (arcade, play)),
                routes.PAUSE: ("pause", (arcade, play)),
                routes.REPLAY: ("replay", (arcade, play)),
                routes.REVIEW: ("review", (arcade, play)),
                routes.SAVE: ("slots", (arcade, True)),
                routes.OPEN: ("slots", (arcade, False)),
                routes.PUZZLES: ("puzzles", (arcade,)),
                routes.HELP: ("help", (arcade,)),
                routes.CONFIRM: ("confirm", ()),
                routes.SETTINGS: ("settings", (arcade.store,)),
                routes.SAVES: ("saves", (arcade,)),
                routes.SELF_TEST: ("self_test", ()),
                routes.ATTRACT: ("idle" if arcade.idle else "attract", (arcade, self.behind)),
                routes.CALLING: ("lobby", (arcade, self.line_watcher)),
                routes.INVITED: ("lobby", (arcade, self.line_watcher)),
                routes.ERROR: ("errors", (self._serial,)),
                routes.REFUSAL: ("errors", (self._serial,)),
            }[route.place]
        kind: Any = load("firmware.screens." + module).SCREEN if module else PlayScreen
        return kind(self._stage, *(uses + route.arguments))

    def _arrive(self, route: Route, bookmark: Any = None) -> Any:
        self._arcade.store.refresh()
        if route.place in (routes.PLAY, routes.OVER):
            self._arcade.memory.after_menus()
        screen = self._make(route)
        if bookmark is not None:
            screen.reopen(bookmark)
        self.came_by = route
        self._show(screen)
        return screen

    def _show(self, screen: Screen) -> None:
        if screen is not self.screen:
            left, self.screen = self.screen, screen
            left.leave()
            self._keys.stop_repeating()
            self.arrived = True
        if screen.dimmed != self._stage.dimmed:
            self._stage.light(screen.dimmed)
        self._stage.stale = True

    def _make_way(self, place: int) -> None:
        """Put the present screen behind the next, or leave it and all before it."""
        screen = self.screen
        if place >= routes.PAUSE and not isinstance(screen, Loading):
            # A question's answer belongs to the screen that asked, so that one stays whole.
            bookmark = None if place == routes.CONFIRM else screen.bookmark()
            self.behind.append((self.came_by, screen if bookmark is None else bookmark))
            self._show(Loading(self._stage))
            return
        self._leave_screens()
        if place <= routes.MENU:
            self._leave_for_menu()

    def _back(self, onward: Any = None, *arguments: Any) -> Route | None:
        if not self.behind:
            return Route(routes.MENU)
        self._show(Loading(self._stage))
        if self._arcade.name and self.behind[0][0].place <= routes.MENU:
            self._leave_for_menu()  # The game was opened for a demonstration.
        route, kept = self.behind.pop()
        if isinstance(kept, Screen):
            self.came_by = route
            self._show(kept)
        else:
            self._arrive(route, kept)
        return onward(*arguments) if onward else None

    def _leave_screens(self, title: str = "") -> None:
        self.behind.clear()
        self._show(Loading(self._stage, title))

    def _leave_for_menu(self) -> None:
        self.leave_game()
        self._arcade.memory.between_games()

    def _open_game(self, name: str, announced: bool) -> Iterator[int]:
        self._arcade.package_of(name)  # A wrong name is refused before anything is left.
        if announced:
            self._leave_screens(title_of(name, self._stage.canvas))
        self.leave_game()
        yield from self._pausing()
        self._arcade.open(name, self._stage.canvas)

    def _clear_for_match(self) -> Iterator[int]:
        arcade = self._arcade
        arcade.latest, self.play = arcade.name, None
        self._stage.sound.loop(None)
        if arcade.current().needs_opponent():
            if self.line_watcher:
                self.line_watcher.close()
            self._leave_screens(title_of(arcade.name, self._stage.canvas))
            yield from self._pausing()
        else:
            self._leave_screens()

    def _pausing(self) -> Iterator[int]:
        """Let the panel show what is coming, and end the sound: an import would hold its note."""
        self._arcade.memory.after_menus()
        yield WHOLE_FRAME
        yield WHOLE_FRAME
        self._stage.sound.stop()
