"""The pause menu."""

from __future__ import annotations

from firmware.screens.listing import Listing
from firmware.shell import routes
from firmware.shell.routes import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.play import PlayScreen
    from firmware.shell.stage import Stage

_PLACES = {
    "make_room": routes.SAVES,
    "resume": routes.BACK,
    "new_game": routes.NEW_GAME,
    "save": routes.SAVE,
    "open": routes.OPEN,
    "help": routes.HELP,
    "replay": routes.REPLAY,
    "settings": routes.SETTINGS,
}


class Pause(Listing):
    name = heading = "pause"
    quiet = True

    def __init__(self, stage: Stage, play: PlayScreen) -> None:
        self._play = play
        play.session.save()  # To learn whether it fits.
        match = play.match
        shared = play.session.linked and not play.session.over()
        secret = shared and match.game.hide
        keys = ["make_room"] * (not play.session.fits and not match.overlong) + ["resume"]
        keys += [] if match.rules.result else play.actions()
        keys += ["new_game"] + ["save"] * (not (match.overlong or secret)) + ["open", "help"]
        if "reveal" in keys:  # It spoils a record, so it must not be one slip away from Resume.
            keys[keys.index("reveal")], keys[-1] = "help", "reveal"
        keys += ["replay"] * (bool(match.movers) and not (match.overlong or shared))
        super().__init__(stage, keys + ["settings", "quit"])

    def choose(self, key: str) -> Route:
        if key == "quit" and not self._play.session.fits:
            return Route(routes.CONFIRM, "ask_quit", lambda: Route(routes.MENU))
        if key == "quit":
            return Route(routes.MENU)
        if key in _PLACES:
            return Route(_PLACES[key])
        # No lambda: a stale word on a board's stack would keep it, and all of this menu with it.
        return Route(routes.BACK, self._play.act, key)


SCREEN = Pause
