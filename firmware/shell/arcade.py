"""The games: it loads one at a time, and starts, stores and leaves its matches."""

from __future__ import annotations

from firmware import modules
from firmware.match import Match, RefusedError
from firmware.record import COMPUTER, NORMAL, Record
from firmware.shell.play import PlayScreen
from firmware.shell.screen import WHOLE_FRAME, Loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from firmware.game import Game
    from firmware.rules import Opponent
    from firmware.shell.shell import Shell

BUILT_IN = ("battleship", "four", "gomoku")
_HOME = "firmware.games"
# The module and class, in firmware.screens, that each entry of a menu leads to.
_SCREENS = {
    "title": "title.Title",
    "menu": "menu.Menu",
    "pause": "pause.Pause",
    "new_game": "options.Options",
    "save": "slots.SaveSlots",
    "open": "slots.OpenSlots",
    "help": "page.Help",
    "replay": "replay.Replay",
    "settings": "settings.SettingsScreen",
    "self_test": "self_test.SelfTest",
    "over": "over.Over",
    "attract": "attract.Attract",
}


class Arcade:
    """Methods that may need a game loaded only begin the work, as the shell's `task`."""

    game: Game  # Exists while `name` is not empty.

    def __init__(self, shell: Shell, added: Sequence[str]) -> None:
        self._shell = shell
        self.packages = [f"{_HOME}.{name}" for name in BUILT_IN] + list(added)
        self.names = [package.split(".")[-1] for package in self.packages]
        self.name = ""
        self.play: PlayScreen | None = None
        self.filed: Record | None = None  # As last opened from, or saved to, a file.
        self.latest = self.names[0]  # Where the menu opens.
        self._opponent: Opponent | None = None
        self.scores: Any = None  # Its Scores, once the match has been counted.
        self.by_hand = False  # Whether the last match began with a blank setup.

    def title(self, name: str) -> str:
        return self._shell.canvas.word("title_" + name) or name.replace("_", " ")

    def current(self) -> PlayScreen:
        if not self.play:
            raise RefusedError("no game is being played")
        return self.play

    def load(self, name: str) -> Iterator[int]:
        if name == self.name:
            return
        if name not in self.names:
            raise RefusedError(f"no game is named {name}; there are {', '.join(self.names)}")
        self.unload()
        yield from self._announce(name)
        self.game = modules.load(self.packages[self.names.index(name)] + ".game").GAME
        self.name = name

    def _announce(self, name: str) -> Iterator[int]:
        shell = self._shell
        shell.go(Loading(shell, self.title(name)))
        yield WHOLE_FRAME
        yield WHOLE_FRAME
        shell.sound.stop()  # An import blocks, and would hold the note.

    def opponent(self) -> Opponent:
        if not self._opponent:
            assert self.game.opponent
            modules.forget("firmware.shell.listing")  # The menus and the opponent take turns.
            self._opponent = self.game.opponent(self._shell.rng)
        return self._opponent

    def dismiss_opponent(self) -> None:
        """Its tables make room for something else. It builds them again when it is next asked."""
        self._opponent = None

    def unload(self) -> None:
        self.keep()
        self.name, self.play, self.scores = "", None, None
        self.game = self._opponent = None  # type: ignore[assignment]
        for package in self.packages[len(BUILT_IN) :] + [_HOME + ".", "firmware.kit"]:
            modules.forget(package)

    def enter(self, name: str) -> None:
        """Open a game's menu."""
        self._shell.task = self._enter(name)

    def _enter(self, name: str) -> Iterator[int]:
        yield from self.load(name)
        self.latest = name
        yield from self._shell.showing("options.Options", None)

    def start(
        self,
        name: str,
        mode: str | None = None,
        level: str = NORMAL,
        side: int = 0,
        by_hand: bool = False,
    ) -> None:
        self._shell.task = self._start(name, mode, level, side, by_hand)

    def _start(
        self, name: str, mode: str | None, level: str, side: int, by_hand: bool
    ) -> Iterator[int]:
        yield from self.load(name)
        record = self.new_record(mode or self.game.modes[0])
        record.level = level
        record.side = side if self.game.sides and record.mode == COMPUTER else 0
        if by_hand and self.game.blank_setup:
            record.setup = self.game.blank_setup(record)
        self.by_hand = by_hand
        yield WHOLE_FRAME
        match = Match(self.game, record)
        match.changed = True
        yield from self.present(match)

    def new_record(self, mode: str) -> Record:
        setup = self.game.setup(mode, self._shell.rng) if self.game.setup else b""
        return Record(self.name, mode, setup=setup)

    def resume(self, name: str) -> None:
        self.keep()
        self._shell.task = self._open(name, self._shell.store.load("game:" + name), False)

    def open(self, record: Record) -> None:
        self._shell.task = self._open(record.game, Record(*record.fields()), True)

    def _open(self, name: str, record: Record | None, opened: bool) -> Iterator[int]:
        if not record and name in self.names:
            raise RefusedError(f"no game of {name} was left unfinished")
        yield from self.load(name)
        assert record
        try:
            match = Match(self.game, record)
        except ValueError as error:
            raise RefusedError(str(error)) from None
        yield from match.seek(len(record.moves))
        match.opened = opened
        match.changed = opened and not match.rules.result
        match.resumed = True
        yield from self.present(match)

    def present(self, match: Match) -> Iterator[int]:
        shell = self._shell
        if self.play and self.play.match is match:
            match.resumed = True
        else:
            self.keep()
            self.scores = None
        self.latest = self.name
        self.play = None
        opposed = match.record.mode == COMPUTER and not match.rules.result
        if opposed and not self._opponent:
            yield from self._announce(self.name)
            self.opponent()  # Its import takes a moment, which is better now than in mid-move.
        self.dismiss_opponent()  # A view may have modules to compile, too.
        self.play = PlayScreen(shell, match, shell.sound)
        if opposed:
            self.opponent()
        shell.go(self.play)
        if match.rules.result:
            yield from shell.showing("over.Over", None)

    def keep(self) -> None:
        """Store the match if it has changed, and count it if it has just been decided."""
        if self.play and self.play.match.changed:
            match, store = self.play.match, self._shell.store
            match.changed = False
            if match.rules.result or match.overlong:
                match.unkept = False
                store.drop("game:" + self.name)
            else:
                match.unkept = not store.keep("game:" + self.name, match.record)
            if match.uncounted:
                match.uncounted = False
                self.dismiss_opponent()
                self.scores = self._shell.borrow("scores.Scores")(store, match)
                self.scores.count()

    def quit(self) -> None:
        self.unload()
        self._shell.rest()
        self._shell.go(Loading(self._shell, ""))
        self.show("menu")

    def show(self, name: str) -> None:
        self._shell.show(_SCREENS[name])
