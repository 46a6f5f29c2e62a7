"""Moves a running console to another panel, which no board ever has to do."""

from __future__ import annotations

from firmware.screens.errors import ErrorScreen
from firmware.shell import routes
from firmware.shell.door import quit_game
from firmware.shell.router import Router
from firmware.shell.routes import Route
from firmware.shell.screen import Screen
from firmware.shell.settings import Settings
from firmware.shell.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.shell import Shell
    from hal.display import Display

    Screens = list[tuple[Route, Any]]  # As `Router.behind`.

_PASSING = (routes.CONFIRM, routes.REFUSAL, routes.ATTRACT)  # These are left, as by B.


class Waiting(ErrorScreen):
    """Stands in for a game's `screens`, on a panel that it cannot be played on."""

    patience_ms = 1 << 28

    def __init__(self, shell: Shell, cause: Exception, screens: Screens) -> None:
        super().__init__(shell.stage, shell.console.serial, f"{cause}. It waits for another panel.")
        self.screens = screens
        self._arcade = shell.arcade

    def go_back(self) -> Route:
        return quit_game(self._arcade) or Route(routes.STAY)


def restage(shell: Shell, display: Display) -> None:
    """The saves, the game and its match stay as they are. Only the screens are made again."""
    console, arcade = shell.console, shell.arcade
    while shell.router.task:
        shell.step()
    screens = _screens_of(shell.router)
    shell.router.screen.leave()
    shell.close()
    console.display, names = display, shell.stage.canvas.button_names
    shell.stage = Stage(display, console.buzzer, shell.stage.settings)
    shell.stage.canvas.button_names, shell.stage.has_idle_game = names, bool(arcade.idle)
    shell.router = router = Router(shell.stage, shell.keys, console.serial, arcade)
    Settings(shell.stage).apply()
    try:
        if arcade.name and screens[0][0].place > routes.MENU:
            arcade.game.check_panel(arcade.name, display.width, display.height)
        _make(router, screens)
    except Exception as error:  # A maker's view may also fail on a panel that it never met.
        router.behind, router.play = [], None
        router.came_by, router.screen = Route(routes.REFUSAL), Waiting(shell, error, screens)


def _screens_of(router: Router) -> Screens:
    lowest = router.behind[0][1] if router.behind else router.screen
    if isinstance(lowest, Waiting):
        return lowest.screens
    return router.behind + [(router.came_by, router.screen.bookmark())]


def _make(router: Router, screens: Screens) -> None:
    if screens[0][0].place == routes.OVER:
        router.jump(Route(routes.PLAY))  # The result shows the match's board.
    for route, kept in screens:
        if route.place in _PASSING:
            break
        router.jump(Route(route.place, *route.arguments))
        if kept is not None and not isinstance(kept, Screen):
            router.screen.reopen(kept)
    if router.screen.name == "loading":
        router.jump(Route(routes.MENU))
