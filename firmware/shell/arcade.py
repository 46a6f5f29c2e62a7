"""The games: it loads one at a time, and starts, stores and leaves its matches."""

from __future__ import annotations

import gc

from firmware import modules
from firmware.match import Match, RefusedError
from firmware.record import COMPUTER, NORMAL, Record
from firmware.shell.listing import Confirm, Page
from firmware.shell.menu import Menu
from firmware.shell.options import Options
from firmware.shell.over import Over
from firmware.shell.pause import SLOTS, Pause, Slots
from firmware.shell.play import PlayScreen
from firmware.shell.replay import Replay
from firmware.shell.scores import Scores
from firmware.shell.screen import Loading, Screen
from firmware.shell.settings_screen import SettingsScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from firmware.game import Game
    from firmware.rules import Opponent
    from firmware.shell.shell import Shell

BUILT_IN = ("battleship", "four", "gomoku")
_HOME = "firmware.games"
_WHOLE_FRAME = 1 << 28  # As a task's lines, this ends the frame.


class Arcade:
    """Methods that may need a game loaded only begin the work, as the shell's `task`."""

    game: Game  # These two exist while `name` is not empty.
    opponent: Opponent

    def __init__(self, shell: Shell, added: Sequence[str]) -> None:
        self._shell = shell
        self._packages = [f"{_HOME}.{name}" for name in BUILT_IN] + list(added)
        self.names = [package.split(".")[-1] for package in self._packages]
        self.name = ""
        self.play: PlayScreen | None = None
        self.filed: Record | None = None  # As last opened from, or saved to, a file.
        self.menu = Menu(shell, self._packages)
        self._scores: Scores | None = None
        self._by_hand = False

    def title(self, name: str) -> str:
        return self._shell.canvas.language.words.get("title_" + name) or name.replace("_", " ")

    def current(self) -> PlayScreen:
        if not self.play:
            raise RefusedError("no game is being played")
        return self.play

    def load(self, name: str) -> Iterator[int]:
        if name == self.name:
            return
        if name not in self.names:
            raise RefusedError(f"no game is named {name}; there are {', '.join(self.names)}")
        shell = self._shell
        self.unload()
        shell.go(Loading(shell, self.title(name)))
        yield _WHOLE_FRAME
        shell.sound.stop()  # An import blocks, and would hold the note.
        gc.collect()
        self.game = modules.load(self._packages[self.names.index(name)] + ".game").GAME
        if self.game.opponent:
            self.opponent = self.game.opponent(shell.rng)
        self.name = name

    def unload(self) -> None:
        self.keep()
        self.name, self.play, self._scores = "", None, None
        self.game = self.opponent = None  # type: ignore[assignment]
        for package in self._packages[len(BUILT_IN) :] + [_HOME]:
            modules.forget(package)

    def enter(self, name: str, quick: bool = False) -> None:
        """Open a game's menu; or, if `quick` and nothing is unfinished, a new match."""
        self._shell.task = self._enter(name, quick)

    def _enter(self, name: str, quick: bool) -> Iterator[int]:
        yield from self.load(name)
        self.menu.select(name)
        unfinished = self._shell.store.load("game:" + name)
        resumable = bool(unfinished and (unfinished.moves or unfinished.setup))
        if quick and not resumable:
            yield from self._start(name, None, NORMAL, 0, False)
        else:
            self._shell.go(Options(self._shell, self.menu, resumable))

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
        yield _WHOLE_FRAME
        match = Match(self.game, record)
        match.changed = True
        self.present(match)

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
        match = Match(self.game, record)
        yield from match.seek(len(record.moves))
        match.opened = opened
        match.changed = opened and not match.rules.result
        match.resumed = True
        self.present(match)

    def play_on(self) -> None:
        """From the position that the replay shows."""
        match = self.current().match
        match.cut()
        self.present(match)

    def present(self, match: Match) -> None:
        shell = self._shell
        if self.play and self.play.match is match:
            match.resumed = True
        else:
            self.keep()
            self._scores = None
        self.menu.select(self.name)
        self.play = PlayScreen(shell, match, shell.sound)
        shell.go(self.play)
        if match.rules.result:
            self.show("over")

    def guard(self, name: str, action: Callable[[], None]) -> None:
        """Do something that replaces a game's unfinished match, asking first if that loses any."""
        if self.would_lose(name):
            self._shell.go(Confirm(self._shell, "ask_discard", action))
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
            if match.rules.result:
                match.unkept = False
                store.drop("game:" + self.name)
            else:
                match.unkept = not store.keep("game:" + self.name, match.record)

    def finish(self) -> None:
        """The deciding move has been made."""
        self._scores = Scores(self._shell.store, self.current().match)
        self.keep()
        self._scores.count()

    def quit(self) -> None:
        self._shell.go(self.menu)
        self.unload()
        self._shell.rest()

    def show(self, name: str) -> None:
        """Open one of the screens that several others lead to."""
        shell, back = self._shell, self._shell.screen
        screen: Screen
        if name == "pause":
            screen = Pause(shell, back)
        elif name == "new_game":
            screen = Options(shell, back)
        elif name in ("save", "open"):
            screen = Slots(shell, back, name == "save")
        elif name == "help":
            say = shell.canvas.say
            screen = Page(shell, back, say(self.game.help) + "\n" + say("help_controls"))
        elif name == "replay":
            screen = Replay(shell)
        elif name == "settings":
            screen = SettingsScreen(shell, back)
        else:
            screen = Over(shell, self._scores or Scores(shell.store, self.current().match))
            shell.rest()
        shell.go(screen)
