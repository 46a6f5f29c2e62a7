"""A game for two, with an opponent and an option: take one to three, and the last one wins."""

from firmware.kit import (
    COMPUTER,
    FIRST,
    FRIEND,
    SECOND,
    BoardView,
    Game,
    Opponent,
    Option,
    Rules,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MOST = 3


class Sticks(Rules):
    """A move is the first stick that is taken."""

    def start(self, sticks: str = "13") -> None:
        self.left = int(sticks)

    def legal(self, move: int) -> bool:
        return max(self.left - MOST, 0) <= move < self.left

    def play(self, move: int) -> None:
        self.left = move
        if not move:
            self.result = (FIRST, SECOND)[self.turn]
        self.turn ^= 1


class SticksView(BoardView):
    columns, rows = 5, 3

    def look(self, cell: int) -> int:
        return int(cell < self.rules.left)


class Counter(Opponent):
    def __init__(self, rng: object) -> None:
        pass

    def think(self, position: Sticks, level: str) -> "Iterator[int]":
        yield 10
        self.move = position.left - (position.left % (MOST + 1) or 1)


GAME = Game(
    Sticks,
    SticksView,
    modes=(COMPUTER, FRIEND),
    opponent=Counter,
    options=(Option("sticks", ("13", "15")),),
    help="Take one to three sticks.\nThe last one wins.",
)
