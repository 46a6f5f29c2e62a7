"""A game's own menu: continue, or choose how the next match is played."""

from __future__ import annotations

from firmware.record import COMPUTER, LEVELS, MODES, NORMAL, SOLO
from firmware.screens.guard import guard
from firmware.shell.listing import Listing
from firmware.ui.colours import CYAN, FOAM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.screen import Screen
    from firmware.shell.shell import Shell

# What can be chosen, and the words for each value. Stored as a byte each, in this order.
_CHOICES = ("mode", "level", "side", "setup")
_VALUES = (MODES, LEVELS, ("you_first", "it_first"), ("random_setup", "own_setup"))


class Options(Listing):
    name = "options"

    def __init__(self, shell: Shell, back: Screen | None) -> None:
        arcade = shell.arcade
        self._game = arcade.game
        self._key = "options:" + arcade.name
        unfinished = None if back else shell.store.load("game:" + arcade.name)
        self._resumable = bool(unfinished and (unfinished.moves or unfinished.setup))
        stored = shell.store.get(self._key) or b""
        sound = len(stored) == len(_VALUES) and all(a < len(b) for a, b in zip(stored, _VALUES))
        if sound and MODES[stored[0]] in self._game.modes:
            self._chosen = list(stored)
        else:
            self._chosen = [MODES.index(self._game.modes[0]), LEVELS.index(NORMAL), 0, 0]
        self.heading = arcade.title(arcade.name)
        super().__init__(shell, back, self._keys())

    def _keys(self) -> list[str]:
        game, mode = self._game, MODES[self._chosen[0]]
        keys = ["continue"] * self._resumable + ["new_game"]
        keys += ["mode"] * (len(game.modes) > 1)
        if mode == COMPUTER:
            keys += ["level"] + ["side"] * game.sides
        if game.blank_setup and mode != SOLO:
            keys.append("setup")
        return keys + ["open", "help"]

    def text(self, key: str) -> str:
        if key not in _CHOICES:
            return super().text(key)
        choice = _CHOICES.index(key)
        value = self.canvas.say(_VALUES[choice][self._chosen[choice]])
        return "<" + value + ">" if self.canvas.width >= 48 else value

    def ink(self, key: str, selected: bool) -> int:
        if key in _CHOICES:
            return CYAN if selected else FOAM
        return super().ink(key, selected)

    def adjust(self, key: str, step: int) -> None:
        if key in _CHOICES:
            self.shell.sound.play("tick")
            choice, chosen = _CHOICES.index(key), self._chosen
            chosen[choice] = (chosen[choice] + step) % len(_VALUES[choice])
            while MODES[chosen[0]] not in self._game.modes:
                chosen[0] = (chosen[0] + step) % len(MODES)
            self.keys = self._keys()
            self.shell.go(self)

    def choose(self, key: str) -> None:
        arcade = self.shell.arcade
        if key in _CHOICES:
            self.adjust(key, 1)
        elif key == "continue":
            arcade.resume(arcade.name)
        elif key == "new_game":
            guard(self.shell, arcade.name, self._start)
        else:
            arcade.show(key)

    def _start(self) -> None:
        mode, level, side, by_hand = self._chosen
        self.shell.store.put(self._key, bytes(self._chosen))
        arcade = self.shell.arcade
        arcade.start(arcade.name, MODES[mode], LEVELS[level], side, bool(by_hand))
