"""The slots that a game is saved to and opened from."""

from __future__ import annotations

from firmware.saves.records import count_moves, read_start, unpack
from firmware.screens.guard import SLOTS, guard
from firmware.series import Series
from firmware.shell.arcade import title_of
from firmware.shell.listing import Listing
from firmware.shell.routes import BACK, CONFIRM, SAVES, Route
from firmware.ui.pictures import picture_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage


class Slots(Listing):
    name = "slots"

    def __init__(self, stage: Stage, arcade: Arcade, saving: bool) -> None:
        super().__init__(stage, list(SLOTS))
        self._arcade = arcade
        self._saving = saving
        self.heading = "save" if saving else "open"

    def paint(self) -> None:
        self._entries = [self._describe(key) for key in SLOTS]  # Counting moves takes a while.
        super().paint()

    def _describe(self, key: str) -> tuple[bytes, str]:
        value = self._arcade.store.values.get(key)
        record, moves_at = read_start(value)
        if not value or not record:
            return picture_of("empty"), f"{key[-1]} {self.canvas.say('empty')}"
        moves = record.skipped + count_moves(value, moves_at)
        title = title_of(record.game, self.canvas)
        return picture_of("title_" + record.game), f"{key[-1]} {title} {moves}"

    def picture(self, key: str) -> bytes:
        return self._entries[SLOTS.index(key)][0]

    def text(self, key: str) -> str:
        return self._entries[SLOTS.index(key)][1]

    def choose(self, key: str) -> Route | None:
        arcade = self._arcade
        value = arcade.store.values.get(key)
        if self._saving:
            if value and value != arcade.store.packer.packed(arcade.current().filed()):
                return Route(CONFIRM, "ask_replace", self._save)
            return self._save()
        record = unpack(value or b"", Series())
        if record and record.game in arcade.names:
            return guard(arcade, record.game, lambda: arcade.open(record))
        self.stage.sound.play("refuse")
        return None

    def _save(self) -> Route:
        store = self._arcade.store
        if not store.keep(SLOTS[self.selected], self._arcade.current().filed()):
            self.stage.tell("saves_full")
            return Route(SAVES)
        store.rest()
        self.stage.tell(store.trouble or "saved")
        return Route(BACK)


SCREEN = Slots
