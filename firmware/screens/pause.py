"""The pause menu."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.screens.listing import Listing
from firmware.shell import routes
from firmware.shell.routes import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.play import PlayScreen
    from firmware.shell.arcade import Arcade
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

    def __init__(self, stage: Stage, arcade: Arcade, play: PlayScreen) -> None:
        self._arcade = arcade
        self._play = play
        match, session = play.match, play.session
        match.changed |= not session.fits  # It may fit now.
        session.save()
        shared = session.linked and not session.over()
        secret = shared and match.game.hide
        taken = session.worth_keeping() and session.key in arcade.store.foreign
        cure = "keep_this" if taken else "make_room"
        keys = [cure] * (not session.fits and not match.overlong) + ["resume"]
        keys += [] if match.rules.result else play.actions()
        # As at the result: whether a long match ended overlong depends on when it was stored.
        cut = match.overlong or (match.rules.result and match.record.skipped)
        keys += ["new_game"] + ["save"] * (not (cut or secret)) + ["open", "help"]
        if "reveal" in keys:  # It spoils a record, so it must not be one slip away from Resume.
            keys[keys.index("reveal")], keys[-1] = "help", "reveal"
        keys += ["replay"] * (bool(match.movers) and not (cut or shared))
        super().__init__(stage, keys + ["settings", "quit"])

    def choose(self, key: str) -> Route | None:
        arcade = self._arcade
        if key == "quit":
            return load("firmware.shell.door").quit_game(arcade)
        if key == "keep_this":
            door = load("firmware.shell.door")
            return door.through(arcade, self._keep, self._play.session.key, door.STAYING)
        if key in _PLACES:
            return Route(_PLACES[key])
        # No lambda: a stale word on a board's stack would keep it, and all of this menu with it.
        return Route(routes.BACK, self._play.act, key)

    def _keep(self) -> Route:
        self._play.match.changed = True
        self._arcade.save()
        return Route(routes.BACK)


SCREEN = Pause
