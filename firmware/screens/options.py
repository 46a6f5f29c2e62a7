"""A game's own menu: continue, or choose how the next match is played."""

from __future__ import annotations

from firmware.game import SIDES
from firmware.model.record import LEVELS, MODES, read_options, spell_options
from firmware.saves.records import read_start
from firmware.screens.listing import Listing
from firmware.shell.arcade import title_of
from firmware.shell.door import through
from firmware.shell.match_routes import resume_match, start_match
from firmware.shell.routes import HELP, OPEN, STAY, Route
from firmware.ui.colours import CYAN, FOAM, YELLOW
from firmware.ui.pictures import SIZE, picture_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

# Version 1 of the saves has a byte for each of these: the place of the choice among its values.
_BY_PLACE = (("mode", MODES), ("level", LEVELS), ("side", SIDES), ("setup", ("random", "own")))


class Options(Listing):
    """With `entering`, the player comes from the menu, and may have a match to continue."""

    name = "options"

    def __init__(self, stage: Stage, arcade: Arcade, entering: bool) -> None:
        self._arcade = arcade
        arcade.latest = arcade.name
        value = arcade.store.values.get("game:" + arcade.name) if entering else None
        record, moves_at = read_start(value)
        self._resumable = bool(value and record and (moves_at < len(value) or record.setup))
        self._order = [
            option for option in arcade.game.all_options(arcade.has_line) if len(option.values) > 1
        ]
        self._options = {option.name: option for option in self._order}
        stored = _remembered(arcade.store.get("options:" + arcade.name) or b"")
        self._chosen = {"mode": arcade.game.modes[0]}
        for option in self._order:
            choice = stored.get(option.name, "")
            self._chosen[option.name] = choice if choice in option.values else option.default
        self.heading = title_of(arcade.name, stage.canvas)
        super().__init__(stage, self._keys())

    def _keys(self) -> list[str]:
        keys = ["continue"] * self._resumable + ["new_game"]
        for option in self._order:
            if self._arcade.game.offers(option, self._chosen["mode"]):
                keys.append(option.name)
        return keys + ["open", "help"]

    def bookmark(self) -> Any:
        return self._chosen, super().bookmark()

    def reopen(self, bookmark: Any) -> None:
        self._chosen = bookmark[0]
        self.keys = self._keys()
        super().reopen(bookmark[1])

    def text(self, key: str) -> str:
        if key not in self._options:
            return super().text(key)
        word, value = self.canvas.word, self._chosen[key]
        own = word(self._chosen["mode"] + "_" + key + "_" + value) or word(key + "_" + value)
        return own or (key + " " + value).replace("_", " ")

    def picture(self, key: str) -> bytes:
        """An option with no picture for each value shows how far along its values it is."""
        if key not in self._options:
            return super().picture(key)
        values, value = self._options[key].values, self._chosen[key]
        own = picture_of(key + "_" + value, key)
        return own or _gauge(values.index(value) + 1, len(values))

    def ink(self, key: str, selected: bool) -> int:
        if key in self._options:
            return CYAN if selected else FOAM
        return super().ink(key, selected)

    def has_value(self, key: str) -> bool:
        return key in self._options

    def adjust(self, key: str, step: int) -> Route | None:
        if key not in self._options:
            return None
        self.stage.sound.play("tick")
        values = self._options[key].values
        self._chosen[key] = values[(values.index(self._chosen[key]) + step) % len(values)]
        self.keys = self._keys()
        return Route(STAY)

    def choose(self, key: str) -> Route | None:
        arcade = self._arcade
        if key in self._options:
            return self.adjust(key, 1)
        if key == "continue":
            return resume_match(arcade, arcade.name)
        if key == "new_game":
            return through(arcade, self._start, "game:" + arcade.name)
        return Route(OPEN if key == "open" else HELP)

    def _start(self) -> Route:
        arcade, chosen = self._arcade, self._chosen
        changed = {o.name: chosen[o.name] for o in self._order if chosen[o.name] != o.default}
        arcade.store.put("options:" + arcade.name, spell_options(changed).encode() or None)
        return start_match(arcade, arcade.name, chosen)


def _gauge(step: int, steps: int) -> bytes:
    """A ramp, filled up to this step of several."""
    filled = max(SIZE * step // steps, 1)
    return bytes([127 << 6 - x & 127 if x < filled else 64 for x in range(SIZE)] + [YELLOW])


def _remembered(stored: bytes) -> dict[str, str]:
    try:
        if len(stored) == len(_BY_PLACE) and b"=" not in stored:
            return {name: values[at] for (name, values), at in zip(_BY_PLACE, stored)}
        return read_options(stored.decode())
    except (IndexError, ValueError):
        return {}


SCREEN = Options
