"""Loads a game afresh when one of its files is saved."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from dotcade.kit.folder import MAIN, Folder, open_folders
from dotcade.kit.pictures import named_files
from dotcade.kit.watchdog import PATIENCE_S, Watchdog
from dotcade.programs.program import Program
from firmware.game import Game, RefusedError
from firmware.model.match import Match
from firmware.model.options import check_record, new_record
from firmware.model.record import Record
from firmware.saves.progress import recall
from firmware.saves.snapshot.comparing import is_as_left
from firmware.shell.added_match import migrated
from firmware.shell.arcade import Arcade
from firmware.shell.door import let_go
from firmware.shell.routes import ATTRACT, MENU, PAUSE, PLAY, Route
from firmware.shell.shell import Shell

LOOK_EVERY_S = 0.2


class Reloader:
    """Call `poll` once a frame, before the shell's step."""

    def __init__(
        self,
        dirs: Iterable[Path],
        look_every_s: float = LOOK_EVERY_S,
        patience_s: float = PATIENCE_S,
    ) -> None:
        self._watches = {folder.name: Watch(folder) for folder in open_folders(dirs)}
        self._watchdog = Watchdog(patience_s) if self._watches else None
        self._look_every_s = look_every_s
        self._looked = time.monotonic()
        # An error drops the shell's match, and a slip in the rules may refuse its moves, so each
        # game's last record is kept here until another move is made.
        self._records: dict[str, Record] = {}
        self._replayed: Record | None = None

    def poll(self, shell: Shell) -> str | None:
        """The name of the game that is being reloaded, if one is."""
        if shell.router.task:
            return None
        session = shell.arcade.session
        if session and session.match.record != self._replayed:
            self._records[shell.arcade.name] = session.match.record
            self._replayed = None
        if time.monotonic() - self._looked < self._look_every_s:
            return None
        self._looked = time.monotonic()
        for name, watch in self._watches.items():
            # A match of another game is left alone: this one is not in memory then.
            if watch.saved() and not (session and shell.arcade.name != name):
                # On the router's way, any exception reaches the error screen.
                shell.router.task = self._reloading(shell, name)
                return name
        return None

    def _reloading(self, shell: Shell, name: str) -> Iterator[int]:
        router, arcade = shell.router, shell.arcade
        if name == arcade.idle and (router.screen.name == "idle" or name not in arcade.names):
            yield from router.following(Route(MENU))
            yield from router.following(Route(ATTRACT))
            return
        paused = router.play is not None and router.play is not router.screen
        router.leave_game()
        yield from router.following(Route(PLAY, game=name, work=self._replaying(arcade)))
        if paused and arcade.game.tick_ms and not arcade.current().match.rules.result:
            router.jump(Route(PAUSE))

    def _replaying(self, arcade: Arcade) -> Iterator[int]:
        game, name = arcade.game, arcade.name
        if not (old := self._records.get(name)):
            old = arcade.store.load(f"game:{name}")
            let_go(arcade, f"game:{name}")
        match = old and _replay(game, migrated(arcade, old.copy()))
        if old and not (match and match.record == old and is_as_left(match)):
            arcade.store.notice = "may_differ"
        if not match:
            record = new_record(game, name, {}, arcade.rng)
            if game.session:
                recall(arcade.store, record)
            match = Match(game, record)
        match.record.check = None
        self._replayed = match.record.copy()
        arcade.adopt(match)
        yield 0


def _replay(game: Game, old: Record) -> Match | None:
    """As much of the old match as the new rules allow."""
    try:
        check_record(game, old)
        match = Match(game, old)
    except RefusedError:  # Its mode or an option is gone.
        return None
    match.resumed = True
    try:
        for _ in match.seek(len(old.moves)):
            pass
    except RefusedError:
        match.cut()
    return match


class Watch:
    """Compares contents, since a file's time may not show a quick second edit."""

    def __init__(self, folder: Folder | Program, main: str = MAIN) -> None:
        self._folder, self._main = folder, main
        self._files = self._folder.module_names()
        self._loaded = self._seen = self._read()

    def saved(self) -> bool:
        """An editor may save in several steps, so a change counts once it has stood still."""
        before, self._seen = self._seen, self._read()
        if self._seen != before or self._seen == self._loaded or self._main not in self._seen:
            return False
        with suppress(OSError):
            self._files = self._folder.module_names()
        self._loaded = self._seen = self._read()
        return True

    def _read(self) -> dict[str, bytes]:
        contents: dict[str, bytes] = {}
        self._add(contents, self._files.union(self._folder.data_files()))
        sources = [contents[file] for file in self._files if file in contents]
        self._add(contents, named_files(self._folder.path, sources))
        return contents

    def _add(self, contents: dict[str, bytes], files: Iterable[str]) -> None:
        for file in files:
            with suppress(OSError):
                contents[file] = (self._folder.path / file).read_bytes()
