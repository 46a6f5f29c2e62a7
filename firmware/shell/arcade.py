"""The games: it loads one at a time, and starts, stores and leaves its matches."""

from __future__ import annotations

from firmware import modules
from firmware.match import Match, RefusedError
from firmware.record import COMPUTER, NORMAL, Record
from firmware.shell.pause import Pause
from firmware.shell.play import PlayScreen
from firmware.shell.scores import Scores
from firmware.shell.screen import WHOLE_FRAME, Loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from firmware.game import Game
    from firmware.rules import Opponent
    from firmware.shell.shell import Shell

BUILT_IN = ("battleship", "four", "gomoku")
_HOME = "firmware.games"
SLOTS = ("slot:1", "slot:2", "slot:3")
# The module and class, in firmware.screens, that each entry of a menu leads to.
_SCREENS = {
    "title": "title.Title",
    "menu": "menu.Menu",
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
        self.scores: Scores | None = None
        self._by_hand = False

    def title(self, name: str) -> str:
        return self._shell.canvas.words.get("title_" + name) or name.replace("_", " ")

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

    def enter(self, name: str, quick: bool = False) -> None:
        """Open a game's menu; or, if `quick` and nothing is unfinished, a new match."""
        self._shell.task = self._enter(name, quick)

    def _enter(self, name: str, quick: bool) -> Iterator[int]:
        yield from self.load(name)
        self.latest = name
        unfinished = self._shell.store.load("game:" + name)
        resumable = bool(unfinished and (unfinished.moves or unfinished.setup))
        if quick and not resumable:
            yield from self._start(name, None, NORMAL, 0, False)
        else:
            yield from self._shell.showing("options.Options", None, resumable)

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
        self._by_hand = by_hand
        yield WHOLE_FRAME
        match = Match(self.game, record)
        match.changed = True
        yield from self.present(match)

    def new_record(self, mode: str) -> Record:
        setup = self.game.setup(mode, self._shell.rng) if self.game.setup else b""
        return Record(self.name, mode, setup=setup)

    def again(self) -> None:
        record = self.current().match.record
        options = record.game, record.mode, record.level, record.side, self._by_hand
        self._shell.sound.play("select")
        self.guard(self.name, lambda: self.start(*options))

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

    def play_on(self) -> None:
        """From the position that the replay shows."""
        match = self.current().match
        match.cut()
        self._shell.task = self.present(match)

    def present(self, match: Match) -> Iterator[int]:
        shell = self._shell
        if self.play and self.play.match is match:
            match.resumed = True
        else:
            self.keep()
            self.scores = None
        self.latest = self.name
        self.play = None
        if match.record.mode == COMPUTER and not match.rules.result and not self._opponent:
            yield from self._announce(self.name)
            self.opponent()  # Its import takes a moment, which is better now than in mid-move.
        self.play = PlayScreen(shell, match, shell.sound)
        shell.go(self.play)
        if match.rules.result:
            yield from shell.showing("over.Over", None)

    def guard(self, name: str, action: Callable[[], None]) -> None:
        """Do something that replaces a game's unfinished match, asking first if that loses any."""
        if self.would_lose(name):
            self._shell.show("confirm.Confirm", "ask_discard", action)
        else:
            action()

    def would_lose(self, name: str) -> bool:
        self.keep()
        store = self._shell.store
        record = store.load("game:" + name)
        if self.play and self.name == name and self.play.match.unkept:
            record = self.play.match.record
        if not record or not record.moves or record == self.filed:
            return False
        return all(record != store.load(slot) for slot in SLOTS)

    def keep(self) -> None:
        """Store the match if it has changed."""
        if self.play and self.play.match.changed:
            match, store = self.play.match, self._shell.store
            match.changed = False
            if match.rules.result or match.overlong:
                match.unkept = False
                store.drop("game:" + self.name)
            else:
                match.unkept = not store.keep("game:" + self.name, match.record)

    def finish(self) -> None:
        """The deciding move has been made."""
        self.scores = Scores(self._shell.store, self.current().match)
        self.keep()
        self.scores.count()

    def quit(self) -> None:
        self.unload()
        self._shell.rest()
        self._shell.go(Loading(self._shell, ""))
        self.show("menu")

    def show(self, name: str) -> None:
        if name == "pause":
            self._shell.go(Pause(self._shell))
        else:
            self._shell.show(_SCREENS[name])
