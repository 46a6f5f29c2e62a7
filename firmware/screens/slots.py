"""The slots that a game is saved to and opened from."""

from __future__ import annotations

from firmware.screens.guard import SLOTS, guard
from firmware.shell.listing import Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.screen import Screen
    from firmware.shell.shell import Shell


class Slots(Listing):
    name = "slots"

    def __init__(self, shell: Shell, back: Screen) -> None:
        super().__init__(shell, back, list(SLOTS))
        self._records = [shell.store.load(key) for key in SLOTS]

    def text(self, key: str) -> str:
        record = self._records[SLOTS.index(key)]
        if not record:
            return f"{key[-1]} {self.canvas.say('empty')}"
        return f"{key[-1]} {self.shell.arcade.title(record.game)} {len(record.moves)}"


class OpenSlots(Slots):
    heading = "open"

    def choose(self, key: str) -> None:
        arcade, record = self.shell.arcade, self._records[self.selected]
        if record and record.game in arcade.names:
            guard(self.shell, record.game, lambda: arcade.open(record))
        else:
            self.shell.sound.play("refuse")


class SaveSlots(Slots):
    heading = "save"

    def choose(self, key: str) -> None:
        shell, record = self.shell, self._records[self.selected]
        if record and record != shell.arcade.current().match.record:
            shell.show("confirm.Confirm", "ask_replace", self._save)
        else:
            self._save()

    def _save(self) -> None:
        shell = self.shell
        fits = shell.store.keep(SLOTS[self.selected], shell.arcade.current().match.record)
        shell.rest()
        shell.go_back(self.back)
        shell.tell((shell.store.trouble or "saved") if fits else "saves_full")
