"""The router's steps from one screen to the next. A small heap does without them during play."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.memory import modules
from firmware.shell import routes
from firmware.shell.arcade import HOME, title_of
from firmware.shell.loading import Loading
from firmware.shell.routes import WHOLE_FRAME, Route
from firmware.shell.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.whereabouts import Whereabouts

_SCREENS = "firmware.screens."
# Once a screen has been made, these stay in memory only for as long as it uses them.
_PASSING = (
    _SCREENS,
    "firmware.shell.settings",
    "firmware.ui.language",
    "firmware.ui.palette",
    "firmware.memory.paged_texts",
    "firmware.lang.",
    "firmware.ui.latin",
    "firmware.saves.parser",
    "firmware.saves.scores",
    "firmware.saves.snapshot",
)
_ANY_TABLES = (1400,) * 6  # Enough for any built-in opponent, until its game says what it needs.


class Journey:
    def __init__(self, router: Whereabouts) -> None:
        self._router = router
        self._arcade = router.arcade
        self._stage = router.stage

    def along(self, route: Route | None) -> Iterator[int]:
        router, arcade = self._router, self._arcade
        while route:
            place = route.place
            if route.game and route.game != arcade.name:
                yield from self._load_game(route.game, place != routes.STAY)
            if route.work:
                yield from route.work
            if place == routes.STAY:
                router.show(router.screen)
                if route.game:  # A demonstration.
                    self._after_view()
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
        self._router.came_by = Route(route.place, *route.arguments)
        self._router.show(screen)
        return screen

    def _make(self, place: int, arguments: tuple[Any, ...]) -> Any:
        """Each screen is handed the stage, what else it uses, and then its route's arguments."""
        router, arcade = self._router, self._arcade
        session, play = arcade.session, router.play
        playing = "linked" if session and session.linked else "play"
        playing = "action" if session and session.match.game.size else playing
        uses: tuple[Any, ...]
        module, uses = {
            routes.TITLE: ("title", ()),
            routes.MENU: ("menu", (arcade, _icon_of)),
            routes.GAME_MENU: ("options", (arcade, True)),
            routes.NEW_GAME: ("options", (arcade, False)),
            routes.PLAY: (playing, (session, router.keys, arcade.rng)),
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
            routes.ATTRACT: ("attract", (arcade, router.keys)),
            routes.CALLING: ("lobby", (arcade, router.line_watcher)),
            routes.INVITED: ("lobby", (arcade, router.line_watcher)),
            routes.ERROR: ("errors", (router.serial,)),
            routes.REFUSAL: ("errors", (router.serial,)),
        }[place]
        try:
            # Not `modules.load`, whose collection would take longer than the import.
            return modules.find(_SCREENS + module).SCREEN(self._stage, *(uses + arguments))
        finally:
            modules.forget(*_PASSING, but=_SCREENS + "play")

    def _make_way(self, place: int) -> None:
        """Put the present screen behind the next, or let go of it and of all before it."""
        router = self._router
        screen = router.screen
        if place >= routes.PAUSE and not isinstance(screen, Loading):
            # A question's answer belongs to the screen that asked, so that one stays whole.
            bookmark = None if place == routes.CONFIRM else screen.bookmark()
            router.behind.append((router.came_by, screen if bookmark is None else bookmark))
            router.show(Loading(self._stage))
            return
        router.leave_screens()
        if place <= routes.MENU:
            self._leave_for_menu()

    def _leave_for_menu(self) -> None:
        self._router.leave_game()
        self._router.restart_due = self._router.worn

    def _back(self, onward: Any = None, *arguments: Any) -> Route | None:
        router = self._router
        if not router.behind:
            return Route(routes.MENU)
        router.show(Loading(self._stage))
        if self._arcade.name and router.behind[0][0].place <= routes.MENU:
            self._leave_for_menu()  # The game was loaded for a demonstration.
        route, kept = router.behind.pop()
        if isinstance(kept, Screen):
            router.came_by = route
            router.show(kept)
        else:
            self._arrive(route, kept)
        return onward(*arguments) if onward else None

    def _enter_match(self) -> Iterator[int]:
        router, arcade = self._router, self._arcade
        session = arcade.current()
        arcade.latest, router.play = arcade.name, None
        self._stage.sound.loop(None)
        if session.needs_opponent():
            if router.line_watcher:
                router.line_watcher.close()
            router.leave_screens(title_of(arcade.name, self._stage.canvas))
            yield from self._pausing()
        else:
            router.leave_screens()
            if session.linked:
                arcade.kept_room.clear()
        before = modules.loaded()
        router.play = self._arrive(Route(routes.PLAY))
        if not session.match.rules.ready:  # This view is soon replaced, and its modules go with it.
            for name in modules.loaded():
                if name.startswith(HOME) and name not in before:
                    modules.forget(name)
        self._after_view()

    def _after_view(self) -> None:
        self._router.drop_layouts()
        if self._arcade.short_of_heap:
            self._router.worn = True

    def _load_game(self, name: str, announced: bool) -> Iterator[int]:
        router, arcade = self._router, self._arcade
        if name not in arcade.names:
            raise RefusedError(f"no game is named {name}; there are {', '.join(arcade.names)}")
        if announced:
            router.leave_screens(title_of(name, self._stage.canvas))
        router.leave_game()
        router.restart_due = False
        yield from self._pausing()
        package = arcade.packages[arcade.names.index(name)]
        names = modules.borrow("firmware.memory.names") if package in arcade.added else None
        before = names.count() if names else 0
        # The imports' small objects would fill every large hole.
        arcade.kept_room = modules.hold_blocks(() if names else _ANY_TABLES)
        arcade.game = modules.find(package + ".game").GAME
        arcade.kept_room.clear()
        arcade.kept_room = modules.hold_blocks(arcade.game.tables)
        if arcade.short_of_heap and not names:
            del modules.find(package).ICON  # The menu imports the package afresh.
        if arcade.game.size:
            arcade.game._insist_on_room(name, self._stage.canvas)
        arcade.name = name
        if names:
            router.names_left -= names.count() - before
            router.worn = router.worn or router.names_left < 0

    def _pausing(self) -> Iterator[int]:
        """Let the panel show what is coming, and end the sound: an import would hold its note."""
        yield WHOLE_FRAME
        yield WHOLE_FRAME
        self._stage.sound.stop()


def _icon_of(package: str) -> Any:
    """A game's ICON, without its code."""
    try:
        return modules.find(package).ICON
    finally:
        modules.forget(package)
