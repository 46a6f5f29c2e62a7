"""The console's games: which there are, the one in memory, and the ways into a match."""

from __future__ import annotations

from firmware.game import RefusedError, later
from firmware.games import BUILT_IN as BUILT_IN
from firmware.match import Match
from firmware.modules import heap_is_short
from firmware.record import LINK
from firmware.saves.records import unpack
from firmware.series import Series, copy_of
from firmware.session import Session
from firmware.shell.routes import CALLING, PLAY, REFUSAL, WHOLE_FRAME, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from firmware.game import Game
    from firmware.record import Record
    from firmware.rng import Rng
    from firmware.saves.store import Store
    from firmware.series import Bytes
    from firmware.ui.canvas import Canvas

HOME = "firmware.games."
_NO_LINE = "this console has no line to another"


class Arcade:
    """`added` names games' packages."""

    game: Game  # Exists while `name` is not empty.
    name = ""
    session: Session | None = None
    has_line = False
    in_file: Bytes | None = None  # The record last opened from a file, or saved to one.

    def __init__(self, store: Store, rng: Rng, added: Sequence[str]) -> None:
        self.store = store
        self.rng = rng
        self.added = tuple(added)
        self.packages = [HOME + name for name in BUILT_IN] + list(added)
        self.names = [package.split(".")[-1] for package in self.packages]
        self.kept_room: list[bytearray] = []  # Holes in the heap, held for an opponent's tables.
        self.short_of_heap = heap_is_short()  # Then the menus and the opponent take turns.
        self.latest = self.names[0]  # Where the menu opens.

    def current(self) -> Session:
        if not self.session:
            raise RefusedError("no game is being played")
        return self.session

    def save(self) -> None:
        if self.session:
            self.session.save()

    def start(self, name: str, options: dict[str, str]) -> Route:
        """A new match. `options` may hold its mode, level and side, and the game's own."""
        if options.get("mode") == LINK:
            return Route(CALLING, options, game=name) if self.has_line else Route(REFUSAL, _NO_LINE)
        return Route(PLAY, game=name, work=self._starting(options))

    def resume(self, name: str) -> Route:
        self.save()
        record = unpack(self.store.values.get("game:" + name, b""), Series())
        if not record and name in self.names:
            return Route(REFUSAL, f"no game of {name} was left unfinished")
        if record and record.peer and not self.has_line:
            return Route(REFUSAL, _NO_LINE)
        return Route(PLAY, game=name, work=self._opening(record, False))

    def open(self, record: Record) -> Route:
        """A match from a slot or a file."""
        copy = record.copy(copy_of(record.moves))
        copy.peer = b""  # A linked match goes on only from the saves.
        return Route(PLAY, game=record.game, work=self._opening(copy, True))

    def export(self) -> Bytes:
        """The match's record as it is stored, which is taken to be going into a file."""
        self.in_file = self.store.packer.packed(self.current().filed())
        return self.in_file

    def adopt(self, match: Match) -> Session:
        """Make this the match that is being played."""
        self.save()
        kind = later("firmware.peer.session", "LinkedSession") if match.record.peer else Session
        session: Session = kind(match, self.store)
        self.session = session
        return session

    def _starting(self, options: dict[str, str]) -> Iterator[int]:
        record = self.game.new_record(self.name, options, self.rng)
        yield WHOLE_FRAME
        match = Match(self.game, record)
        match.changed = True
        self.adopt(match).options = options

    def _opening(self, record: Record | None, opened: bool) -> Iterator[int]:
        assert record
        try:
            match = Match(self.game, record)
        except ValueError as error:
            raise RefusedError(str(error)) from None
        yield from match.seek(len(record.moves))
        match.opened = opened
        match.changed = opened and not match.rules.result
        match.resumed = True
        self.adopt(match)


def title_of(name: str, canvas: Canvas) -> str:
    return canvas.word("title_" + name) or name.replace("_", " ")
