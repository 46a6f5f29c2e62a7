"""The console's games: which there are, the one in memory, and its match."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.games import BUILT_IN
from firmware.memory.lifetimes import GAME, LINK
from firmware.memory.modules import forget_added_games, load
from firmware.model.session import Session
from firmware.saves.log import checksum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.game import Game
    from firmware.memory.pieces import Bytes
    from firmware.memory.policy import MemoryPolicy
    from firmware.model.match import Match
    from firmware.model.record import Record
    from firmware.model.rng import Rng
    from firmware.saves.store import Store
    from firmware.ui.canvas import Canvas

    Lineup = tuple[Sequence[str], str, str] | None  # A profile's `games`, `start` and `idle`.


class Arcade:
    """`names` are the menu's. Those that are not built in are packages in dotcade_games."""

    game: Game  # Exists while `name` is not empty.
    speed: int  # The lines that an opponent gets in a second.
    name = ""
    idle = ""  # The game that runs when nobody plays. The menu need not have it.
    session: Session | None = None
    has_line = False
    line_side = 0
    in_file = -1  # The checksum of the record last opened from a file, or saved to one.

    def __init__(self, store: Store, rng: Rng, names: Sequence[str], memory: MemoryPolicy) -> None:
        self.store = store
        self.rng = rng
        self.memory = memory
        self.names = list(names)
        self.latest = self.names[0]  # Where the menu opens.

    def package_of(self, name: str) -> str:
        if name not in self.names and name != self.idle:
            raise RefusedError(f"no game is named {name}; there are {', '.join(self.names)}")
        return ("firmware.games." if name in BUILT_IN else "dotcade_games.") + name

    def open(self, name: str, canvas: Canvas) -> None:
        """Load a game, when none is in memory."""
        if name not in BUILT_IN:
            self.memory.wear()
        self.game = load(self.package_of(name) + ".game", GAME).GAME
        self.memory.game_opened(self.game)
        self.game.check_panel(name, canvas.width, canvas.height)
        self.name = name

    def close(self) -> None:
        """Store the match, and let go of its game."""
        self.save()
        self.store.packer.forget()
        self.name, self.session = "", None
        self.game = None  # type: ignore[assignment]
        self.memory.game_closed()
        forget_added_games()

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
        kind = match.game.session or Session
        if match.record.peer:
            kind = load("firmware.peer.session", LINK).LinkedSession
        self.session = kind(match, self.store)
        return self.session


def title_of(name: str, canvas: Canvas) -> str:
    return canvas.word("title_" + name) or name.replace("_", " ")
