"""Whether the attacker can force four in a row, whatever the defender does."""

from __future__ import annotations

from firmware.games.four.geometry import INDEX
from firmware.games.four.node import (
    ATTACKER,
    CELL_BITS,
    CELL_MASK,
    DEFENDER,
    FINISHED,
    WEIGHT_MASK,
    Node,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Margins that no quiet move reaches. The second allows only a double threat, made at once.
THREATS_ONLY, FORKS_ONLY = 98, 99

# The cost of a stone, a branching position and the attacker's sifting, in lines of average
# length. Measured on a Pico; the lines executed are fewer and longer.
_STONE_LINES, _BRANCH_LINES, _SIFT_LINES = 115, 100, 105
_SLICE = 750


class Search:
    """Depth first, on a stack of nodes, since a board's Python cannot recurse.

    The attacker's quiet moves must lift the potential `margin` above what the defender can hold.
    A win is always real. With a margin of 0, or if `complete`, so is the lack of one.
    """

    def __init__(self) -> None:
        self._nodes = [Node(), Node()]
        self.spent = 0
        self.won = False
        self.complete = False
        self.move = -1

    def run(self, root: Node, move: int, margin: int, limit: int) -> Iterator[int]:
        """Search from a root with no three on it, after `move` unless that is -1.

        Gives up once `spent` reaches the limit. The attacker's winning move is left in `move`.
        """
        nodes = self._nodes
        node = nodes[0]
        node.copy(root)
        self.won, self.complete = False, True
        depth = lines = 0
        while True:
            if lines >= _SLICE:
                self.spent += lines
                yield lines
                lines = 0
                if self.spent >= limit:
                    self.complete = False
                    return
            threats = 0
            if move >= 0:
                threats = node.play(move)
                lines += _STONE_LINES
            side = node.side
            if threats & threats - 1:
                winner = side ^ 1
            elif side == DEFENDER and node.potential < FINISHED:
                winner = DEFENDER
            elif threats:
                move = INDEX[threats % 37]  # A forced block needs no node of its own.
                continue
            else:
                lines += _BRANCH_LINES
                forks = node.find_moves()
                winner = side if forks else side ^ 1
                if not depth and forks:
                    self.move = INDEX[(forks & -forks) % 37]
                if side == ATTACKER and not forks:
                    self._sift(node, margin)
                    lines += _SIFT_LINES
                if node.untried and not forks:
                    depth += 1  # As if a first move had just failed here.
            # Climb to the nearest position where the loser has something left to try.
            while True:
                depth -= 1
                if depth < 0:
                    self.won = winner == ATTACKER
                    self.spent += lines
                    yield lines
                    return
                parent = nodes[depth]
                if parent.side != winner and parent.untried:
                    break
            # The defender's threats come first: they cost little to search, and often suffice.
            cells = parent.untried
            move = parent.take_best((parent.side == DEFENDER and cells & parent.forcing) or cells)
            if not depth:
                self.move = move
            depth += 1
            if depth == len(nodes):
                nodes.append(Node())
            node = nodes[depth]
            node.copy(parent)

    def _sift(self, node: Node, margin: int) -> None:
        """Keep the attacker's moves that leave enough potential."""
        least = FINISHED - node.potential << CELL_BITS
        wanted = least + (margin << CELL_BITS)
        possible = strong = 0
        for key in node.keys:
            if key > 0 and key & WEIGHT_MASK >= least:
                possible |= 1 << (key & CELL_MASK)
                if key & WEIGHT_MASK >= wanted:
                    strong |= 1 << (key & CELL_MASK)
        possible &= node.untried
        node.untried = 0 if margin == FORKS_ONLY else possible & (strong | node.forcing)
        if node.untried != possible:
            self.complete = False
