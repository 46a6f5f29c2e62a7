"""Moves a running console to another panel, which no board ever has to do."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.shell import routes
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

_PASSING = (routes.CONFIRM, routes.REFUSAL, routes.ATTRACT)  # These are left, as by B.
_FOR_EVER_MS = 1 << 28


class Restager:
    """The saves, the game and its match stay as they are. Only the screens are made again."""

    _refusal: Screen | None = None  # It stands in for them, on a panel too small for the game.

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._screens: list[tuple[Route, Any]] = []  # From the lowest, each with its bookmark.

    def restage(self, display: Display) -> None:
        shell, console, arcade = self._shell, self._shell.console, self._shell.arcade
        while shell.router.task:
            shell.step()
        old = shell.router
        if old.screen is not self._refusal:
            self._screens = old.behind + [(old.came_by, old.screen.bookmark())]
        old.screen.leave()
        shell.close()
        console.display, names = display, shell.stage.canvas.button_names
        shell.stage = Stage(display, console.buzzer, shell.stage.settings)
        shell.stage.canvas.button_names = names
        shell.router = Router(shell.stage, shell.keys, console.serial, arcade)
        Settings(shell.stage).apply()
        try:
            if arcade.name and self._screens[0][0].place > routes.MENU:
                arcade.game.check_panel(arcade.name, display.width, display.height)
            self._make_screens(shell.router)
        except RefusedError as error:
            shell.router.jump(Route(routes.REFUSAL, f"{error}. It waits for a larger one."))
            self._refusal = shell.router.screen
            self._refusal.patience_ms = _FOR_EVER_MS

    def _make_screens(self, router: Router) -> None:
        if self._screens[0][0].place == routes.OVER:
            router.jump(Route(routes.PLAY))  # The result shows the match's board.
        for route, kept in self._screens:
            if route.place in _PASSING:
                break
            router.jump(Route(route.place, *route.arguments))
            if kept is not None and not isinstance(kept, Screen):
                router.screen.reopen(kept)
        if router.screen.name == "loading":
            router.jump(Route(routes.MENU))
