"""What is stored, the largest first, and how full that makes the saves. A deletes, after asking."""

from __future__ import annotations

from firmware.saves.records import read_start
from firmware.saves.store import CAPACITY
from firmware.screens.listing import Listing
from firmware.shell.arcade import title_of
from firmware.shell.door import DELETE, STAYING, through
from firmware.shell.routes import BACK, Route
from firmware.ui.pictures import picture_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage


class Saves(Listing):
    name = "saves"
    needs_heading = quiet = True

    def __init__(self, stage: Stage, arcade: Arcade) -> None:
        super().__init__(stage, [])
        self._arcade = arcade
        self._take_stock()

    def _take_stock(self) -> None:
        store = self._arcade.store
        # These are changed elsewhere, and take next to no room.
        keys = [key for key in store.values if key not in ("settings", "latest", "ended")]
        sizes = sorted([(-store.size_of(key), key) for key in keys])
        self.keys = [key for _, key in sizes] or ["empty"]
        self.selected = min(self.selected, len(self.keys) - 1)
        self.heading = self.canvas.say("saves_used", _percent(store.size()))

    def picture(self, key: str) -> bytes:
        kind, name = (key + ":").split(":")[:2]
        return picture_of("title_" + name) if kind == "game" else picture_of(kind, "saves")

    def text(self, key: str) -> str:
        store, canvas = self._arcade.store, self.canvas
        if key not in store.values:
            return canvas.say("empty")
        kind, name, mode, level = (key.split(":") + ["", "", ""])[:4]
        words = [title_of(name or kind, canvas)]
        if kind == "slot":
            record = read_start(store.values[key])[0]
            words = [canvas.say("slot", name), title_of(record.game, canvas) if record else ""]
        elif kind == "score":
            kind_of_match = canvas.word("level_" + level if level else "mode_" + mode)
            words += [canvas.say("scores"), kind_of_match or level or mode] + key.split(":")[4:]
        elif kind in ("options", "saved", "puzzles"):
            words.append(canvas.say("progress" if kind == "saved" else kind))
        return " ".join([f"{_percent(store.size_of(key))}%"] + words)

    def choose(self, key: str) -> Route | None:
        if key == "empty":
            return Route(BACK)
        return through(self._arcade, self._delete, key, STAYING, DELETE)

    def _delete(self) -> None:
        session = self._arcade.session
        self._arcade.store.drop(self.keys[self.selected])
        if session and not session.fits:
            session.match.changed = True  # It may fit now.
            session.save()
        self._take_stock()
        self.stage.stale = True


def _percent(size: int) -> int:
    """Rounded up, so that nothing seems to take no room."""
    return min((100 * size + CAPACITY - 1) // CAPACITY, 100)


SCREEN = Saves
