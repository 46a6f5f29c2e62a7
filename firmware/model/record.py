"""A game is its setup plus its moves: that is what is saved, undone and exported."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.memory.pieces import Bytes, Numbers

SOLO, COMPUTER, FRIEND = MODES = ("solo", "computer", "friend")
LINK = "link"  # Not a game's own mode: the console offers it with any game for two.
PUZZLE = (
    "puzzle"  # Nor is this, and no record has it: it is a way to start, and that option's name.
)
OPPOSED = COMPUTER, LINK  # The modes in which the person plays one `side`.
EASY, NORMAL, HARD = LEVELS = ("easy", "normal", "hard")
# A record's `notes`: it goes on from a finished match, whose result stands; players made its setup.
COUNTED, HANDMADE = 64, 128
RECALLED = "KEPT"  # In a maker's setup, the game's `best` and `saved` follow these letters.


class Record:
    """`side` is the person's in the OPPOSED modes: 0 moves first. Moves are 0 to 65535.

    A game that was `assisted` by a reveal, a hint or an undo sets no record.
    `options` holds those of the game's own that differ from their defaults.
    """

    peer = b""  # What two linked consoles must both remember of their match.
    snapshot: Bytes | None = None  # The position that the moves start from, in a long match.
    notes = 0
    skipped = 0  # The moves that led to the snapshot.
    check: int | None = None  # Of the position after the last move, in an added game.

    def __init__(
        self,
        game: str,
        mode: str = FRIEND,
        level: str = NORMAL,
        side: int = 0,
        setup: bytes = b"",
        moves: list[int] | Numbers | None = None,
        assisted: bool = False,
        options: dict[str, str] | None = None,
    ) -> None:
        self.game = game
        self.mode = mode
        self.level = level
        self.side = side
        self.setup = setup
        self.moves = moves or []
        self.assisted = assisted
        self.options = options or {}

    def copy(self, moves: list[int] | Numbers | None = None) -> Record:
        """With its moves in a new list, or with these in their place and no check."""
        copy = Record(self.game, self.mode, self.level, self.side, self.setup)
        copy.moves = list(self.moves) if moves is None else moves
        copy.assisted, copy.notes, copy.options = self.assisted, self.notes, dict(self.options)
        copy.peer, copy.snapshot, copy.skipped = self.peer, self.snapshot, self.skipped
        copy.check = self.check if moves is None else None
        return copy

    def _facts(self) -> tuple[object, ...]:
        start = self.game, self.mode, self.level, self.side, self.setup, self.options
        return start, self.assisted, self.peer, self.snapshot, self.skipped, self.moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._facts() == other._facts()


def spell_options(options: dict[str, str]) -> str:
    """As scripts and saves write them: `rule=renju size=15`."""
    return " ".join([name + "=" + options[name] for name in sorted(options)])


def read_options(text: str) -> dict[str, str]:
    """Raises ValueError for a word with no `=`."""
    return dict([word.split("=", 1) for word in text.split()])
