"""The pause menu."""

from __future__ import annotations

from firmware.shell.listing import Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.screen import Screen
    from firmware.shell.shell import Shell


class Pause(Listing):
    name = heading = "pause"

    def __init__(self, shell: Shell, back: Screen) -> None:
        self._play = play = shell.arcade.current()
        match = play.match
        self._actions = [] if match.rules.result else play.actions()
        keys = ["resume"] + self._actions + ["new_game"] + ["save"] * (not match.overlong)
        keys += ["open", "help"] + ["replay"] * (bool(match.movers) and not match.overlong)
        super().__init__(shell, back, keys + ["settings", "quit"])
        shell.rest()

    def choose(self, key: str) -> None:
        if key == "quit":
            self.shell.arcade.quit()
        elif key == "resume" or key in self._actions:
            self.shell.go_back(self.back)
            if key != "resume":
                self._play.act(key)
        else:
            self.shell.arcade.show(key)
