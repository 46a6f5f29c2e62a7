"""A game's own menu: continue, or choose how the next match is played."""

from __future__ import annotations

from firmware.game import SIDES, chosen_in
from firmware.memory.modules import load
from firmware.model.options import all_options, offers
from firmware.model.record import FRIEND, LEVELS, MODES, NORMAL, Record, read_options, spell_options
from firmware.saves.records import begun
from firmware.screens.listing import Listing
from firmware.shell.arcade import title_of
from firmware.shell.routes import HELP, OPEN, PUZZLES, SETTINGS, STAY, Route
from firmware.ui.colours import CYAN, FOAM, ORANGE, YELLOW
from firmware.ui.font import PITCH
from firmware.ui.pictures import SIZE, picture_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

# Version 1 of the saves has a byte for each of these: the place of the choice among its values.
_BY_PLACE = (("mode", MODES), ("level", LEVELS), ("side", SIDES), ("setup", ("random", "own")))
_HEADING_MS = 2000  # The game's name and its record take turns.
_RECORD = "the record"  # Its row, where there is no heading. No option's name has a space.


class Options(Listing):
    """With `entering`, the player comes from the menu, and may have a match to continue."""

    name = "options"
    _asking = False  # Who plays.
    _best: int | None = None  # The record with the options that are shown, once it is known.
    _heading_ms = 0

    def __init__(self, stage: Stage, arcade: Arcade, entering: bool) -> None:
        self._arcade = arcade
        arcade.latest = arcade.name
        self._topmost = entering and len(arcade.names) == 1  # There is no menu of games.
        entering = entering or bool(arcade.session and arcade.session.puzzle)
        value = arcade.store.values.get("game:" + arcade.name) if entering else None
        record = begun(value)
        options = all_options(arcade.game, arcade.has_line, arcade.speed)
        self._order = [option for option in options if len(option.values) > 1]
        self._options = {option.name: option for option in self._order}
        stored = _remembered(arcade.store.get("options:" + arcade.name) or b"")
        self._chosen = {"mode": arcade.game.modes[0]}
        for option in self._order:
            choice = stored.get(option.name, "")
            self._chosen[option.name] = choice if choice in option.values else option.default
        # Nobody should find themselves in a game for two without having asked for one.
        for_two = self._chosen["mode"] == FRIEND and len(arcade.game.modes) > 1
        self._undecided = entering and for_two and not value and "mode" not in stored
        self._decided = "mode" in stored
        self._unfinished = self._options_of(record) if record else None
        self._shown = self._unfinished or self._chosen
        self.heading = title_of(arcade.name, stage.canvas)
        super().__init__(stage, self._keys())

    def _options_of(self, record: Record) -> dict[str, str]:
        """Those that the record tells. A board from a file may be none of the menu's."""
        game, known = self._arcade.game, chosen_in(record)
        for option in game.options if game.setup or not record.setup else ():
            if not option.setup:
                known.setdefault(option.name, option.default)
        return known

    def _keys(self) -> list[str]:
        keys, shown = ["continue"] * bool(self._unfinished) + ["new_game"], self._shown
        for option in self._order:
            offered = offers(self._arcade.game, option, shown["mode"])
            if offered and shown.get(option.name) in option.values:
                keys.append(option.name)
        keys += ["puzzles"] * self._arcade.game.puzzles
        keys += ["open", "help"] + ["settings"] * self._topmost
        return keys + [_RECORD] * bool(self._best and not self._headed())

    def refresh(self) -> None:
        """The options are the unfinished match's while CONTINUE is selected."""
        key = self.keys[self.selected]
        shown = (key == "continue" and self._unfinished) or self._chosen
        if shown is not self._shown:
            differs = any(shown.get(name) != self._shown.get(name) for name in self._options)
            if differs:
                self._best = None
                self.stage.stale = True
            self._shown = shown
            keys = self.keys = self._keys()
            if key not in keys:
                key = "mode" if key in self._options and "mode" in keys else "help"
            self.selected = keys.index(key)
        super().refresh()

    def update(self, ms: int) -> Route | None:
        if self._best is None and not self.canvas.changed and not self.rows.unfinished:
            self._best = self._record()  # Now that the press has been answered.
            if self._best and not self._headed():
                self.keys = self._keys()
                self.refresh()
        if self._best and not self._asking:
            turn, self._heading_ms = self._heading_ms // _HEADING_MS, self._heading_ms + ms
            if self._heading_ms // _HEADING_MS != turn:
                self._heading_ms %= 2 * _HEADING_MS
                best = self.text(_RECORD), YELLOW
                self.rows.head(*((self.heading, ORANGE) if turn else best))
        return super().update(ms)

    def _headed(self) -> bool:
        return self.rows.shown > 1 and self.canvas.height >= 3 * PITCH

    def _record(self) -> int:
        arcade, shown = self._arcade, self._shown
        prefix = "score:" + arcade.name + ":" + shown["mode"]
        if not any(key.startswith(prefix) for key in arcade.store.values):
            return 0
        record = Record(arcade.name, shown["mode"], shown.get("level", NORMAL))
        for option in arcade.game.options:
            value = shown.get(option.name, option.default)
            if option.name in self.keys and value != option.default and not option.setup:
                record.options[option.name] = value
        best: int = load("firmware.saves.scores").best_of(arcade.store, record)
        return best

    def bookmark(self) -> Any:
        return self._chosen, super().bookmark()

    def reopen(self, bookmark: Any) -> None:
        self._shown = self._chosen = bookmark[0]  # The saves may have had no room for them.
        self.keys = self._keys()
        super().reopen(bookmark[1])

    def text(self, key: str) -> str:
        if key == _RECORD:
            return self.canvas.say("best", self._arcade.game.shown_score(self._best or 0))
        if key not in self._options:
            return super().text(key)
        word, value = self.canvas.word, self._shown[key]
        own = word(self._shown["mode"] + "_" + key + "_" + value) or word(key + "_" + value)
        return own or (key + " " + value).replace("_", " ")

    def picture(self, key: str) -> bytes:
        """An option with no picture for each value shows how far along its values it is."""
        if key not in self._options:
            return super().picture("score" if key == _RECORD else key)
        values, value = self._options[key].values, self._shown[key]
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
        self._remember(key)
        self._best = None
        self.keys = self._keys()
        return Route(STAY)

    def choose(self, key: str) -> Route | None:
        arcade = self._arcade
        if key in self._options:
            return self.adjust(key, 1)
        if key == "continue":
            return load("firmware.shell.match_routes").resume_match(arcade, arcade.name)
        if key == "new_game" and self._undecided:
            modes = [mode for mode in arcade.game.modes if mode != FRIEND] + [FRIEND]
            return self._ask(["mode_" + mode for mode in modes])
        if self._asking:
            self._chosen["mode"] = key[len("mode_") :]
            self._remember("mode")
            self._ask([])
        elif key == _RECORD:
            return None
        if key == "new_game" or key.startswith("mode_"):
            # Now: after a question, a short heap would load the door's file beside itself.
            start_match, chosen = load("firmware.shell.match_routes").start_match, self._chosen
            return load("firmware.shell.door").through(
                arcade, lambda: start_match(arcade, arcade.name, chosen), "game:" + arcade.name
            )
        return Route({"open": OPEN, "help": HELP, "puzzles": PUZZLES, "settings": SETTINGS}[key])

    def _ask(self, modes: list[str]) -> Route:
        """Show the question in place of the menu, or with no modes the menu again."""
        self._asking = self.needs_heading = bool(modes)
        self.heading = "ask_who" if modes else title_of(self._arcade.name, self.canvas)
        super().__init__(self.stage, modes or self._keys())
        return Route(STAY)

    def go_back(self) -> Route:
        back = super().go_back()
        return self._ask([]) if self._asking else Route(STAY) if self._topmost else back

    def _remember(self, key: str) -> None:
        """The defaults take no room, but for a mode that has been chosen."""
        arcade, chosen = self._arcade, self._chosen
        kept = {o.name: chosen[o.name] for o in self._order if chosen[o.name] != o.default}
        if key == "mode" or self._decided:
            self._decided, self._undecided, kept["mode"] = True, False, chosen["mode"]
        arcade.store.put("options:" + arcade.name, spell_options(kept).encode() or None)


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
