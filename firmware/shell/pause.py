"""The pause menu, and the slots that it saves to and opens."""

from __future__ import annotations

from firmware.shell.listing import Confirm, Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.screen import Screen
    from firmware.shell.shell import Shell

SLOTS = ("slot:1", "slot:2", "slot:3")


class Pause(Listing):
    name = heading = "pause"

    def __init__(self, shell: Shell, back: Screen) -> None:
        self._play = play = shell.arcade.current()
        self._actions = [] if play.match.rules.result else play.actions()
        keys = ["resume"] + self._actions + ["new_game", "save", "open", "help"]
        keys += ["replay"] * bool(play.match.movers) + ["settings", "quit"]
        super().__init__(shell, back, keys)
        shell.rest()

    def choose(self, key: str) -> None:
        if key == "quit":
            self.shell.arcade.quit()
        elif key == "resume" or key in self._actions:
            self.shell.go(self.back)
            if key != "resume":
                self._play.act(key)
        else:
            self.shell.arcade.show(key)


class Slots(Listing):
    name = "slots"

    def __init__(self, shell: Shell, back: Screen, saving: bool) -> None:
        super().__init__(shell, back, list(SLOTS))
        self.heading = "save" if saving else "open"
        self._saving = saving
        self._records = [shell.store.load(key) for key in SLOTS]

    def text(self, key: str) -> str:
        record = self._records[SLOTS.index(key)]
        if not record:
            return f"{key[-1]} {self.canvas.say('empty')}"
        return f"{key[-1]} {self.shell.arcade.title(record.game)} {len(record.moves)}"

    def choose(self, key: str) -> None:
        shell, record = self.shell, self._records[self.selected]
        if not self._saving:
            if record and record.game in shell.arcade.names:
                shell.arcade.guard(record.game, lambda: shell.arcade.open(record))
            else:
                shell.sound.play("refuse")
        elif record and record != shell.arcade.current().match.record:
            shell.go(Confirm(shell, "ask_replace", self._save))
        else:
            self._save()

    def _save(self) -> None:
        shell = self.shell
        fits = shell.store.keep(SLOTS[self.selected], shell.arcade.current().match.record)
        shell.rest()
        shell.go(self.back)
        shell.tell((shell.store.trouble or "saved") if fits else "saves_full")
