"""A narrow alpha-beta search without recursion, in which an unlikely move costs more depth."""

from __future__ import annotations

from array import array

from firmware.games.gomoku.chart import (
    CHAIN,
    FIVE,
    FORBIDDEN,
    FORK,
    FOUR,
    OPEN_FOUR,
    PAUSE,
    POINT_BITS,
    POINT_MASK,
    SHARP,
    STONE_LOG,
    Chart,
)
from firmware.games.gomoku.fours import Fours
from firmware.games.gomoku.judge import CHECKED, HISTORY_MASK, Judge
from firmware.games.gomoku.node import LIKELY, PROVED, WIN, Node
from firmware.games.gomoku.tables import HISTORY, LOG, SLOTS
from firmware.memory.heap import table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_ROOT_MOVES, _MOST_MOVES = 22, 12
# By the threat that the side faces: the depth at which it stops, and how far below zero a move may
# take the depth.
_HORIZONS, _OVERDRAFTS = (0, 0, -28), (-67, -53, -57)
# And the depth that it loses for each 1,024 by which the judge puts it above or below the window.
_AHEAD, _BEHIND = (109, 61, 47), (72, 18, 19)
_FAR = 2000  # Beyond this, a line loses no more.
_CREDIT, _DEBIT, _MOST_CREDIT = 14, 3, 37
_FULL = LOG - STONE_LOG  # Beyond this, the log may have no room for a stone.
PROMISING = CHAIN - 3  # From this kind up, a four has enough beside it to be worth following.
_UPPER, _LOWER, _EXACT = 1, 2, 3  # Which bounds a remembered value is.
# It is kept above the depth that found it, made positive, which is above its two bits of bounds.
_VALUE_BITS, _DEPTH_MASK, _DEPTH_ZERO = 16, 65535, 1024


class Search:
    """Call `begin`, then `run` at ever greater depths."""

    tree: Any = None  # That of tree.py, once `master` has played.

    def __init__(self, chart: Chart, levels: int = 0, base: Search | None = None) -> None:
        """A line ends at `levels` choices, or when the log is full.

        Given a `base`, it shares that one's tables and root, and needs only small blocks.
        """
        self.chart = chart
        self.judge: Judge = base.judge if base else Judge(chart)
        self.fours: Fours = base.fours if base else Fours(chart)
        self.nodes: list[Node] = [base.nodes[0] if base else Node(_ROOT_MOVES)]
        for level in range(1, levels + 1):
            self.nodes.append(Node(_MOST_MOVES if level < levels else 0))
        # The points played, from two before the root. A stone takes seven of the log or more.
        self._path = array("H", range(LOG // 7 + 3 if levels else 2))
        # A key's high bits with the best point, and its value or 0.
        self._keys: array[int] = base._keys if base else table("i", SLOTS)
        self._values: array[int] = base._values if base else table("i", SLOTS)
        self._side = self._hint = self.point = self.value = 0

    def begin(self, side: int, last: int, before: int) -> Iterator[int]:
        """Rank the root's moves. Nothing is kept from earlier searches, so each can be repeated."""
        chart, judge = self.chart, self.judge
        self._side, root = side, self.nodes[0]
        self._path[0], self._path[1] = before, last
        for slot in range(HISTORY):  # In place, since a board's heap may have no hole for others.
            judge.history[slot] = self._values[slot % SLOTS] = 0
        judge.survey(side)
        yield chart.spent() + 300
        root.threat, root.complete = judge.threat, judge.gather(True)
        yield chart.spent()
        while judge.rank(root.moves, _ROOT_MOVES, last, before):
            yield chart.spent()
        root.count = judge.count

    def run(self, depth: int, alpha: int, beta: int) -> Iterator[int]:
        """Set `value`. `point` changes whenever a better move turns up that does not lose."""
        chart, path = self.chart, self._path
        node, level = self.nodes[0], 0
        node.open(depth, alpha, beta)
        while True:
            if chart.work > PAUSE:
                yield chart.spent()
            child = self.nodes[level + 1]
            made = 0  # How many fours the last stone made.
            if not node.again:
                point, child.height = node.moves[node.index] & POINT_MASK, node.height
                while True:
                    made = self._extend(child, point)
                    chart.place(point)
                    yield chart.spent()
                    left = chart.exact and chart.sharp_count
                    while left:
                        left = chart.settle(point, left)
                        yield chart.spent()
                    if made != 1 or chart.logged > _FULL:
                        break
                    point = path[child.height + 2] ^ 1
                    if chart.codes[point] == FORBIDDEN:  # As good as a second four.
                        made = 2
                        break
            node.pass_on(child)
            value = self._appraise(child, made)
            if self._begin_fours(child, value):
                while self.fours.step():
                    if chart.work > PAUSE:
                        yield chart.spent()
                if self.fours.plies:
                    value = WIN - child.height - self.fours.plies
            if value is None:
                yield chart.spent()
                child.complete = self.judge.gather(False)
                while chart.work > 2 * PAUSE or self._rank(child):
                    yield chart.spent()
                value = self._prepare(child)
                if value is None:
                    node, level = child, level + 1
            while value is not None:
                stones = child.height - node.height
                value = -value if stones & 1 else value
                node.again = node.doubts(value)
                if node.again:
                    break
                for _ in range(stones):
                    if chart.work > PAUSE:
                        yield chart.spent()
                    chart.undo()
                value = self._record(node, value)
                if value is not None:
                    if not level:
                        self.value = value
                        yield chart.spent()
                        return
                    level -= 1
                    child, node = node, self.nodes[level]

    def _extend(self, node: Node, point: int) -> int:
        """Add a point to the path, and after a four its block. Gives how many fours it makes."""
        chart = self.chart
        node.height += 1
        self._path[node.height + 1] = point
        made: int = chart.codes[point] // FOUR
        if made == 1:
            chart.look(point)
            chart.follow(point, FIVE, self._path, node.height + 2)
        return made

    def _begin_fours(self, node: Node, value: int | None) -> bool:
        """Whether a new position is worth a look for a win by fours."""
        own = self.judge.own
        unsettled = value is None or value < node.beta
        if unsettled and own >= PROMISING << POINT_BITS and self._hint < 0:
            self.fours.begin(own & POINT_MASK, PROMISING, 19 + max(node.depth, 0) // 4)
            return True
        return False

    def _rank(self, node: Node) -> bool:
        node.threat = self.judge.threat
        most = _MOST_MOVES if node.threat == CHECKED else min(5 + node.depth // 7, _MOST_MOVES)
        last, before = self._path[node.height + 1], self._path[node.height]
        return self.judge.rank(node.moves, most, last, before)

    def _appraise(self, node: Node, fours: int) -> int | None:
        """The node's value, if it needs no moves tried. `_hint` is negative if it is new.

        `fours` were made by the last stone, and stand unblocked.
        """
        judge, key = self.judge, self.chart.key
        self._hint = 0
        if fours > 1:
            return node.height + 2 - WIN
        judge.survey(self._side ^ node.height & 1)
        if fours:  # The log has no room for the block.
            return judge.value()
        self.chart.work += 95
        if judge.own >= OPEN_FOUR << POINT_BITS:
            return WIN - node.height - 3
        if judge.own >= FORK << POINT_BITS and judge.other < SHARP << POINT_BITS:
            return WIN - node.height - 5
        guess = judge.value()
        if guess > node.beta:
            node.depth -= min(guess - node.beta, _FAR) * _AHEAD[judge.threat] >> 10
        elif guess < node.alpha:
            node.depth -= min(node.alpha - guess, _FAR) * _BEHIND[judge.threat] >> 10
        slot = key % SLOTS
        known = self._values[slot]
        self._hint = self._keys[slot] ^ key & ~POINT_MASK
        if known and self._hint <= POINT_MASK:
            value = known >> _VALUE_BITS
            bound = (value <= node.alpha) * _UPPER | (value >= node.beta) * _LOWER or _EXACT
            deep = known & _DEPTH_MASK >= node.depth + _DEPTH_ZERO << 2
            if known & bound == bound and (deep or abs(value) > PROVED):
                return value
        else:
            self._hint = -1
        deepest = node is self.nodes[-1] or self.chart.logged > _FULL
        return guess if deepest or node.depth <= _HORIZONS[judge.threat] else None

    def _prepare(self, node: Node) -> int | None:
        """Take the ranked moves, or give the node's value if it has none."""
        node.count = self.judge.count
        self.chart.work += 25
        if self._hint >= 0:
            node.promote(self._hint)
        if node.count:
            return None
        if node.threat == CHECKED:
            return self._remember(node, node.height + 4 - WIN)
        return self.judge.value()

    def _record(self, node: Node, value: int) -> int | None:
        """Take the current move's value, and give the node's if no move is left to try."""
        point = node.moves[node.index] & POINT_MASK
        if value > node.best:
            node.best = value
            if value > node.alpha:
                node.alpha, node.move = value, point
                if not node.height and value > -LIKELY:
                    self.point = point
                    node.promote(point)
        if value >= node.beta or node.move != point:
            # A move that refuted one line is tried sooner in the next, and one that failed later.
            history = self.judge.history
            credit = history[point & HISTORY_MASK] + (_CREDIT if value >= node.beta else -_DEBIT)
            history[point & HISTORY_MASK] = max(0, min(credit, _MOST_CREDIT))
        node.index += 1
        # A proof of either kind must not rest on the window.
        if node.index < node.count and (value < -PROVED or (value < node.beta and value < PROVED)):
            # The root, and a side that has found no defence yet, try every listed move.
            if not node.height or node.best < -LIKELY:
                return None
            if node.depth - node.reduction() >= _OVERDRAFTS[node.threat]:
                return None
        return self._remember(node, node.best)

    def _remember(self, node: Node, value: int) -> int:
        if value < -PROVED and not (node.complete and node.count < _MOST_MOVES):
            value += 2 * (WIN - PROVED)
        key = self.chart.key
        slot = key % SLOTS
        bounds = _UPPER if node.move < 0 else _LOWER if value >= node.beta else _EXACT
        best = node.moves[0] & POINT_MASK if node.move < 0 else node.move
        self._keys[slot] = key & ~POINT_MASK | best
        self._values[slot] = value << _VALUE_BITS | node.depth + _DEPTH_ZERO << 2 | bounds
        return value
