"""Plays a maker's game from a test."""

import io
from pathlib import Path
from typing import Any

from boards.profile import DEFAULT, Profile, load_profile
from dotcade.kit.folder import Folder, open_folders
from dotcade.kit.importer import install
from dotcade.scripts.parser import read_script
from dotcade.scripts.runner import Runner
from firmware.game import RefusedError
from firmware.host.remote import Remote
from firmware.saves.snapshot import position_of
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer


def raising_console(game: Folder, profile: Profile, display: Framebuffer, seed: int) -> Remote:
    """With an installed game in its menu, and no error screen."""
    parts = display, VirtualBuzzer(), MemoryStorage(), Serial()
    remote = Remote(*parts, profile.speed, seed, [game.name])
    remote.shell.on_error = _raise_faults
    return remote


def _raise_faults(error: Exception) -> Exception:
    if isinstance(error, RefusedError):
        return error
    raise error


class Player:
    """A new match on a console in virtual time. The same seed gives the same match."""

    def __init__(
        self, folder: Path | str, board: str = DEFAULT, seed: int = 1, mode: str | None = None
    ) -> None:
        (game,) = open_folders([Path(folder)])
        install(game)
        profile = load_profile(board)
        display = Framebuffer(profile.width, profile.height, profile.darkest, profile.mono)
        self.remote = raising_console(game, profile, display, seed)
        self._runner = Runner(self.remote, profile)
        self.remote.start(game.name, mode)

    @property
    def rules(self) -> Any:
        """Your `Rules`, or your `World`."""
        return position_of(self.remote.shell.arcade.current().match.rules)

    @property
    def state(self) -> dict[str, Any]:
        """As a script's `state` step prints it."""
        return self.remote.state()

    def press(self, *buttons: str) -> None:
        """One after another, by name."""
        self.do(*(f"press {button}" for button in buttons))

    def wait(self, ms: int) -> None:
        self.remote.wait(ms)

    def do(self, *steps: str) -> None:
        """Any steps of a `dotcade run` script."""
        text = io.BytesIO("\n".join(steps).encode())
        self._runner.run(read_script("the steps", text, self.remote.shell.arcade.names))
