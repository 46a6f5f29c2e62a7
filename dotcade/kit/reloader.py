"""Loads a game afresh when one of its files is saved."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from dotcade.kit.folder import MAIN, Folder, open_folders
from dotcade.kit.watchdog import Watchdog
from firmware.game import Game
from firmware.match import Match, RefusedError
from firmware.record import Record
from firmware.shell.shell import Shell

LOOK_EVERY_S = 0.2
PATIENCE_S = 3.0


class Reloader:
    """Call `poll` once a frame, before the shell's step."""

    def __init__(
        self,
        dirs: Iterable[Path],
        look_every_s: float = LOOK_EVERY_S,
        patience_s: float = PATIENCE_S,
    ) -> None:
        self._watches = [_Watch(folder) for folder in open_folders(dirs)]
        self._watchdog = Watchdog(patience_s) if self._watches else None
        self._look_every_s = look_every_s
        self._looked = time.monotonic()
        # An error drops the shell's match, and a slip in the rules may refuse its moves, so each
        # game's last record is kept here until another move is made.
        self._records: dict[str, Record] = {}
        self._replayed: Record | None = None

    def poll(self, shell: Shell) -> str | None:
        """The name of the game that is being reloaded, if one is."""
        if self._watchdog:
            self._watchdog.feed()
        if shell.task:
            return None
        play = shell.arcade.play
        if play and play.match.record != self._replayed:
            self._records[shell.arcade.name] = play.match.record
            self._replayed = None
        if time.monotonic() - self._looked < self._look_every_s:
            return None
        self._looked = time.monotonic()
        for watch in self._watches:
            # A match of another game is left alone: this one is not in memory then.
            if watch.saved() and not (play and shell.arcade.name != watch.folder.name):
                # As the shell's task, any exception reaches the error screen.
                shell.task = self._reload(shell, watch.folder.name)
                return watch.folder.name
        return None

    def _reload(self, shell: Shell, name: str) -> Iterator[int]:
        arcade = shell.arcade
        paused = arcade.play is not None and arcade.play is not shell.screen
        arcade.unload()
        yield from arcade.load(name)
        old = self._records.get(name) or shell.store.load(f"game:{name}")
        match = _replay(arcade.game, old) or Match(
            arcade.game, arcade.new_record(arcade.game.modes[0])
        )
        self._replayed = Record(*match.record.fields())
        yield from arcade.present(match)
        if paused and arcade.game.tick_ms and not match.rules.result:
            arcade.show("pause")


def _replay(game: Game, old: Record | None) -> Match | None:
    """As much of the old match as the new rules allow."""
    if not old or old.mode not in game.modes:
        return None
    match = Match(game, Record(*old.fields()))
    match.resumed = True
    try:
        for _ in match.seek(len(old.moves)):
            pass
    except RefusedError:
        match.cut()
    return match


class _Watch:
    """Compares contents, since a file's time may not show a quick second edit."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._files = self.folder.module_names()
        self._loaded = self._seen = self._read()

    def saved(self) -> bool:
        """An editor may save in several steps, so a change counts once it has stood still."""
        before, self._seen = self._seen, self._read()
        if self._seen != before or self._seen == self._loaded or MAIN not in self._seen:
            return False
        with suppress(OSError):
            self._files = self.folder.module_names()
        self._loaded = self._seen = self._read()
        return True

    def _read(self) -> dict[str, bytes]:
        contents = {}
        for file in self._files.union(self.folder.data_files()):
            with suppress(OSError):
                contents[file] = (self.folder.path / file).read_bytes()
        return contents
