"""Games and saves, into and out of the page. Their bytes cross as hexadecimal text."""

from __future__ import annotations

import json

from dotcade.files import formats
from dotcade.files.text import FormatError
from firmware.game import RefusedError
from firmware.saves import log
from firmware.saves.parser import parse
from firmware.saves.store import NEWER
from firmware.shell.door import through
from firmware.shell.match_routes import open_match
from firmware.shell.routes import CONFIRM
from hal.storage import SIZE
from simulator.trial import try_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from firmware.model.match import Match
    from firmware.model.record import Record
    from firmware.shell.routes import Route
    from firmware.shell.shell import Shell

_LEFT_OUT = "this page does not have that game"  # Nor all that would judge its moves.


class Files:
    """`restart` switches the console on again."""

    _opened: Match | None = None
    _opened_from = b""  # That match's file, whose names and comments a download keeps.
    _number = 1  # Of the match, among that file's games.

    def __init__(
        self, page: Any, shell: Shell, added: list[str], restart: Callable[[], None]
    ) -> None:
        self._page = page
        self._shell = shell
        self._added = added
        self._restart = restart

    def offer(self) -> str:
        """JSON: the match's game, the extensions that can hold it, and its moves as text."""
        try:
            record = self._shell.arcade.current().filed()
        except RefusedError:
            return json.dumps({"suffixes": [], "moves": ""})
        suffixes, moves = formats.formats_for(record), formats.as_text(record)
        return json.dumps({"game": record.game, "suffixes": suffixes, "moves": moves})

    def game(self, suffix: str) -> str:
        session = self._shell.arcade.current()
        opened_from = self._opened_from if session.match is self._opened else b""
        return formats.dump(suffix, session.filed(), opened_from, self._number).hex()

    def saves(self) -> str:
        """As saves.bin holds them, even if the browser refuses to store them."""
        shell = self._shell
        shell.close()
        if shell.store.trouble == NEWER:
            return shell.console.storage.read().hex()
        return b"".join(shell.store.image()).hex()

    def titles(self, contents: str) -> str:
        """JSON: the games to choose from, if a file or a text has several."""
        data = bytes.fromhex(contents)
        return json.dumps(formats.titles(formats.suffix_of(data), data))

    def open(self, name: str, contents: str, number: int = 1) -> None:
        """A game file or a saves.bin."""
        data, suffix = bytes.fromhex(contents), "." + name.rpartition(".")[2].lower()
        try:
            if suffix in formats.FORMATS:
                self._open_game(formats.parse(suffix, data, number), name, data, number)
            elif suffix == ".bin":
                self._open_saves(data, name)
            else:
                endings = " or ".join(sorted(formats.FORMATS))
                raise RefusedError(f"not a saves.bin, nor a game file, which ends in {endings}")
        except (FormatError, RefusedError) as error:
            self._page.say(f"{name}: {error}.")
        except ImportError:
            self._page.say(f"{name}: {_LEFT_OUT}.")

    def paste(self, contents: str, number: int = 1) -> None:
        """Moves, as `offer` gives them."""
        data = bytes.fromhex(contents)
        try:
            record = formats.parse(formats.suffix_of(data), data, number)
            self._open_game(record, "the moves", data, number)
        except (FormatError, RefusedError) as error:
            self._page.say(f"Cannot open the moves: {error}.")
        except ImportError:
            self._page.say(f"Cannot open the moves: {_LEFT_OUT}.")

    def _open_game(self, record: Record, name: str, data: bytes, number: int) -> None:
        shell, arcade = self._shell, self._shell.arcade
        if record.game not in arcade.names:
            raise RefusedError(f"it holds a game of {record.game}, which this page does not have")
        try:
            try_out(record, shell, self._added)
        except ValueError as error:
            raise RefusedError(str(error)) from None

        def noting(work: Iterator[int] | None) -> Iterator[int]:
            yield from work or ()
            self._opened, self._opened_from = arcade.current().match, data
            self._number = number
            arcade.note_in_file(record)
            self._page.say(f"Opened {name}.")

        def way_in() -> Route:
            route = open_match(arcade, record)
            route.work = noting(route.work)
            return route

        route = through(arcade, way_in, "game:" + record.game)
        if route and route.place == CONFIRM:
            self._page.say(f"To open {name}, answer the question on the panel.")
        shell.router.follow(route)

    def _open_saves(self, stored: bytes, name: str) -> None:
        shell, data = self._shell, stored.rstrip(log.BLANK)
        if len(stored) > SIZE or not data.startswith(log.MAGIC):
            raise RefusedError("not a file of Dotcade saves")
        state = parse(data)[1]
        if state == log.NEWER:
            raise RefusedError("written by a newer Dotcade than this page")
        if state == log.DAMAGED:
            raise RefusedError("it is damaged; use another copy")
        shell.close()
        question = f"Replace the games, scores and settings in this browser with those in {name}?"
        try:
            held = shell.console.storage.read() or shell.arcade.session
            if held and not self._page.ask(question):
                self._page.say("Nothing was changed.")
                return
            shell.console.storage.replace([data])
        except OSError:
            raise RefusedError("this browser does not let the page store anything") from None
        shell.arcade.session = None  # Or leaving it would save it among the new ones.
        shell.router.leave_game()
        self._restart()
        self._page.say(f"Opened {name}.")
