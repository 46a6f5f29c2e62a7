"""What the shell needs from a game's rules and from its opponent."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FIRST, SECOND, DRAW = RESULTS = ("first", "second", "draw")

# The most lines that an opponent executes between two yields: 7 ms on a Pico.
SLICE_LINES = 1400


class Rules:
    """A position. Constructors take a record's setup and raise ValueError for a bad one."""

    turn = 0  # 0 is the first player.
    result: str | None = None
    ready = True  # False while the players are still making the setup.

    def legal(self, move: int) -> bool:
        """Whether the side to move may make this move, which can be any integer."""
        raise NotImplementedError("the rules need legal(move)")

    def refusal(self, move: int) -> str | None:
        """Words that tell the player why a move is illegal, where that is not plain to see."""
        return None

    def play(self, move: int) -> None:
        """Make a legal move."""
        raise NotImplementedError("the rules need play(move)")

    def take_back(self, move: int) -> bool:
        """Unmake the last move, or return False to have the game replayed without it."""
        return False

    def visible(self) -> Any:
        """What the side to move may know, which is all that an opponent is given."""
        return self

    def score(self) -> int | None:
        """The figure that a finished game is ranked by, if the game has one."""
        return None


class Opponent:
    """Constructors take an Rng. One opponent serves a whole match, and its hints."""

    move = -1

    def prepare(self, position: Any) -> None:
        """Make any tables now, before play, while the heap has room for them in one piece."""

    def think(self, position: Any, level: str) -> Iterator[int]:
        """Choose `move` for the side to move in an unfinished game, a slice at a time.

        Each yield gives an estimate of the lines executed since the last, at most SLICE_LINES.
        The caller may drop the generator at any yield and call again with any other position.
        """
        raise NotImplementedError
