"""The slots that a game is saved to and opened from."""

from __future__ import annotations

from firmware.memory.pieces import Numbers
from firmware.saves.records import count_moves, read_start, unpack
from firmware.screens.listing import Listing
from firmware.shell.arcade import title_of
from firmware.shell.door import REPLACE, SLOTS, STAYING, through
from firmware.shell.match_routes import open_match
from firmware.shell.routes import BACK, SAVES, Route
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
        self._known: dict[str, tuple[str, int]] = {}
        super().paint()

    def _contents(self, key: str) -> tuple[str, int]:
        """The game in a slot, if any, and its moves. Counting those takes a while."""
        if key not in self._known:
            value = self._arcade.store.values.get(key)
            record, moves_at = read_start(value)
            self._known[key] = "", 0
            if value and record:
                moves = record.skipped + count_moves(value, record, moves_at)
                self._known[key] = record.game, moves
        return self._known[key]

    def picture(self, key: str) -> bytes:
        game = self._contents(key)[0]
        return picture_of("title_" + game if game else "empty")

    def text(self, key: str) -> str:
        game, moves = self._contents(key)
        if not game:
            return f"{key[-1]} {self.canvas.say('empty')}"
        return f"{key[-1]} {title_of(game, self.canvas)} {moves}"

    def choose(self, key: str) -> Route | None:
        arcade = self._arcade
        if self._saving:
            return through(arcade, self._save, key, STAYING, REPLACE)
        arcade.store.refresh()
        record = unpack(arcade.store.values.get(key, b""), Numbers())
        if record and record.game in arcade.names:
            return through(arcade, lambda: open_match(arcade, record), "game:" + record.game)
        self.stage.sound.play("refuse")
        self.stage.tell("no_such_game" if record else "empty")
        return None

    def leave(self) -> None:
        if self.stage.notice in ("no_such_game", "empty"):
            self.stage.tell(None)

    def _save(self) -> Route:
        store = self._arcade.store
        if not store.keep(SLOTS[self.selected], self._arcade.current().filed()):
            self.stage.tell("saves_full")
            return Route(SAVES)
        store.rest()
        self.stage.tell(store.trouble or "saved")
        return Route(BACK)


SCREEN = Slots
