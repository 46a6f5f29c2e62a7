"""The console's games: which there are, the one in memory, and its match."""

from __future__ import annotations

from firmware.game import RefusedError, later
from firmware.games import BUILT_IN as BUILT_IN
from firmware.memory.modules import heap_is_short
from firmware.model.session import Session
from firmware.saves.log import checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.game import Game
    from firmware.memory.pieces import Bytes
    from firmware.model.match import Match
    from firmware.model.record import Record
    from firmware.model.rng import Rng
    from firmware.saves.store import Store
    from firmware.ui.canvas import Canvas

HOME = "firmware.games."


class Arcade:
    """`added` names games' packages."""

    game: Game  # Exists while `name` is not empty.
    name = ""
    session: Session | None = None
    has_line = False
    in_file = -1  # The checksum of the record last opened from a file, or saved to one.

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

    def export(self) -> Bytes:
        """The match's record as it is stored, which is taken to be going into a file."""
        return self.note_in_file(self.current().filed())

    def note_in_file(self, record: Record) -> Bytes:
        """Gives it as it is stored."""
        value = self.store.packer.packed(record)
        self.in_file = checksum(value.pieces)
        return value

    def adopt(self, match: Match) -> Session:
        """Make this the match that is being played."""
        self.save()
        kind = later("firmware.peer.session", "LinkedSession") if match.record.peer else Session
        session: Session = kind(match, self.store)
        self.session = session
        return session


def title_of(name: str, canvas: Canvas) -> str:
    return canvas.word("title_" + name) or name.replace("_", " ")
