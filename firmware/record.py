"""A game is its setup plus its moves: that is what is saved, undone and exported."""

from __future__ import annotations

SOLO, COMPUTER, FRIEND = MODES = ("solo", "computer", "friend")
EASY, NORMAL, HARD = LEVELS = ("easy", "normal", "hard")


class Record:
    """`side` is the person's against the computer: 0 moves first. Moves are 0 to 65535.

    A game that was `assisted` by a reveal, a hint or an undo sets no record.
    """

    def __init__(
        self,
        game: str,
        mode: str = FRIEND,
        level: str = NORMAL,
        side: int = 0,
        setup: bytes = b"",
        moves: list[int] | None = None,
        assisted: bool = False,
    ) -> None:
        self.game = game
        self.mode = mode
        self.level = level
        self.side = side
        self.setup = setup
        self.moves = moves or []
        self.assisted = assisted

    def fields(self) -> tuple[str, str, str, int, bytes, list[int], bool]:
        """A copy of the constructor's arguments."""
        moves = list(self.moves)
        return self.game, self.mode, self.level, self.side, self.setup, moves, self.assisted

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.fields() == other.fields()
