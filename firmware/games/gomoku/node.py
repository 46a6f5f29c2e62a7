"""One level of the search: its moves, its window, and the depth that each move is given."""

from __future__ import annotations

from array import array

from firmware.games.gomoku.chart import POINT_BITS, POINT_MASK

# A win is worth WIN less its length. It falls below PROVED if some defences were never tried.
WIN, PROVED, LIKELY = 16000, 15800, 8000
# By the threat that the side faces: the depth that its first move takes, and each later place.
_COSTS = (24, 20, 7)
_LATE_COSTS = (11, 7, 7)


class Node:
    """A position with a choice. A four and its block lead from one node straight to the next."""

    def __init__(self, most: int) -> None:
        self.moves = array("i", range(most))
        self.count = self.height = self.threat = 0  # The height is in stones since the root.
        self.complete = False
        self.open(0, 0, 0)

    def open(self, depth: int, alpha: int, beta: int) -> None:
        self.depth, self.index = depth, 0
        self.alpha, self.beta = alpha, beta
        self.best, self.move = -WIN, -1
        self.again = False  # The move did well in a quick search, so it is having a full one.

    def reduction(self) -> int:
        """The depth that the current move takes beyond what the first took."""
        behind = (self.moves[0] >> POINT_BITS) - (self.moves[self.index] >> POINT_BITS)
        if self.height:
            return behind * 7 // 8 + _LATE_COSTS[self.threat] * self.index
        return behind * 11 // 16 + 2 * self.index

    def pass_on(self, child: Node) -> None:
        stones = child.height - self.height
        depth, beta = self.depth - _COSTS[self.threat] + 3 * (stones - 1), self.beta
        if self.index and not self.again:
            depth, beta = depth - self.reduction(), self.alpha + 1
        if stones & 1:
            child.open(depth, -beta, -self.alpha)
        else:
            child.open(depth, self.alpha, beta)

    def doubts(self, value: int) -> bool:
        """Whether the current move needs a full search."""
        if not self.index or self.again or value <= self.alpha or abs(value) > PROVED:
            return False
        return value < self.beta or self.depth > 0

    def promote(self, point: int) -> None:
        """Put this move first, if it is listed, and level with the best."""
        moves = self.moves
        for at in range(1, self.count):
            if moves[at] & POINT_MASK == point:
                for later in range(at, 0, -1):
                    moves[later] = moves[later - 1]
                moves[0] = moves[0] >> POINT_BITS << POINT_BITS | point
                break
