"""A narrow alpha-beta search without recursion, in which an unlikely move costs more depth."""

from __future__ import annotations

from array import array

from firmware.games.gomoku.chart import (
    CHAIN,
    FIVE,
    FORK,
    FOUR,
    LOG,
    OPEN_FOUR,
    PAUSE,
    SHARP,
    STONE_LOG,
    Chart,
)
from firmware.games.gomoku.fours import Fours
from firmware.games.gomoku.judge import CHECKED, Judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A win is worth WIN less its length. It falls below PROVED if some defences were never tried.
WIN, PROVED, LIKELY = 16000, 15800, 8000
_ROOT_MOVES, _MOST_MOVES = 22, 12
# By the threat that the side faces: the depth that its best-looking move takes, the depth at which
# it stops, and how far below zero a move may take the depth.
_COSTS, _HORIZONS, _OVERDRAFTS = (17, 16, 6), (0, 0, -40), (-44, -44, -68)
_UPPER, _LOWER = 1, 2  # Which bounds a remembered value is.


class Node:
    """A position with a choice. A four and its block lead from one node straight to the next."""

    def __init__(self, most: int) -> None:
        self.moves = array("i", range(most))
        self.count = self.height = self.threat = 0  # The height is in stones since the root.
        self.complete = False
        self.open(0, 0, 0)

    def open(self, depth: int, alpha: int, beta: int) -> None:
        self.depth, self.alpha, self.beta = depth, alpha, beta
        self.best, self.move, self.index = -WIN, -1, 0
        self.again = False  # The move did well in a quick search, so it is having a full one.

    def reduction(self) -> int:
        """The depth that the current move takes beyond what the first took."""
        behind = (self.moves[0] >> 10) - (self.moves[self.index] >> 10)
        return behind * 7 // 8 + 6 * self.index if self.height else behind * 5 // 8

    def pass_on(self, child: Node) -> None:
        stones = child.height - self.height
        depth, beta = self.depth - _COSTS[self.threat] + 4 * (stones - 1), self.beta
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
        return value < self.beta or self.depth > _COSTS[self.threat]

    def promote(self, point: int) -> None:
        """Put this move first, if it is listed, and level with the best."""
        moves = self.moves
        for at in range(1, self.count):
            if moves[at] & 1023 == point:
                for later in range(at, 0, -1):
                    moves[later] = moves[later - 1]
                moves[0] = moves[0] >> 10 << 10 | point
                break


class Search:
    """Call `begin` after a survey, then `run` at ever greater depths."""

    def __init__(self, chart: Chart, judge: Judge, fours: Fours) -> None:
        self._chart, self._judge, self._fours = chart, judge, fours
        self.root = Node(_ROOT_MOVES)
        self._nodes = [self.root]
        self._size = self._side = self._hint = self.point = self.value = 0

    def begin(self, side: int, last: int, before: int, large: bool) -> Iterator[int]:
        """Rank the root's moves. Nothing is kept from earlier searches, so each can be repeated."""
        chart, judge, root = self._chart, self._judge, self.root
        size, self._levels, log = (16384, 40, 2000) if large else (128, 9, LOG)
        if self._size != size:
            self._size = size
            self._keys = array("i", range(size))  # The key's high bits, and the best point.
            self._values = array("h", range(size))
            self._path = array("H", range(log // 7 + 3))
            if len(chart.log) != log:
                chart.log = array("i", range(log))
        self._depths = array("h", bytes(2 * size))  # With the bounds, which are 0 in a free slot.
        while len(self._nodes) <= self._levels:
            self._nodes.append(Node(_MOST_MOVES))
        self._side, self._path[0], self._path[1] = side, before, last
        yield chart.spent() + 150
        root.threat, root.complete = judge.threat, judge.gather(True)
        yield chart.spent()
        while judge.rank(root.moves, _ROOT_MOVES, last, before):
            yield chart.spent()
        root.count = judge.count

    def run(self, depth: int, alpha: int, beta: int) -> Iterator[int]:
        """Set `value`. `point` changes whenever a better move turns up that does not lose."""
        chart, judge = self._chart, self._judge
        fours, path = self._fours, self._path
        node, level = self.root, 0
        node.open(depth, alpha, beta)
        full = len(chart.log) - STONE_LOG
        while True:
            if chart.work > PAUSE:
                yield chart.spent()
            child = self._nodes[level + 1]
            made = 0  # How many fours the last stone made.
            if not node.again:
                point, child.height = node.moves[node.index] & 1023, node.height
                while True:
                    made = chart.codes[point] // FOUR
                    child.height += 1
                    if made == 1:
                        chart.look(point)
                        chart.follow(point, FIVE, path, child.height + 2)
                    chart.place(point)
                    path[child.height + 1] = point
                    yield chart.spent()
                    if made != 1 or chart.logged > full:
                        break
                    point = path[child.height + 2] ^ 1
            node.pass_on(child)
            value: int | None
            if made > 1:
                value = child.height + 2 - WIN
            elif chart.logged > full:
                value = 0
            else:
                value = self._appraise(child, level + 1 == self._levels or chart.logged > full - 30)
                unsettled = value is None or value < child.beta
                if unsettled and judge.own >= CHAIN << 10 and self._hint < 0:
                    fours.begin(judge.own & 1023, CHAIN, 12 + max(child.depth, 0) // 4)
                    while fours.step():
                        if chart.work > PAUSE:
                            yield chart.spent()
                    if fours.plies:
                        value = WIN - child.height - fours.plies
            if value is None:
                yield chart.spent()
                child.threat, child.complete = judge.threat, judge.gather(False)
                most = _MOST_MOVES if child.threat == CHECKED else 6 + min(child.depth, 30) // 5
                last, before = path[child.height + 1], path[child.height]
                while chart.work > 2 * PAUSE or judge.rank(child.moves, most, last, before):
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
                        return
                    level -= 1
                    child, node = node, self._nodes[level]

    def _appraise(self, node: Node, last: bool) -> int | None:
        """The node's value, if it needs no moves tried. Sets `_hint` if it was searched before."""
        judge, key, depth = self._judge, self._chart.key, node.depth
        judge.survey(self._side ^ node.height & 1)
        self._chart.work += 85
        self._hint = 0
        if judge.own >= OPEN_FOUR << 10:
            return WIN - node.height - 3
        if judge.own >= FORK << 10 and judge.other < SHARP << 10:
            return WIN - node.height - 5
        slot = key & self._size - 1
        known = self._depths[slot]
        self._hint = self._keys[slot] ^ key >> 10 << 10
        if known and self._hint < 1024:
            value = self._values[slot]
            bound = (value <= node.alpha) * _UPPER | (value >= node.beta) * _LOWER or 3
            if known & bound == bound and (known >> 2 >= depth or abs(value) > PROVED):
                return value
        else:
            self._hint = -1
        return judge.value() if last or depth <= _HORIZONS[judge.threat] else None

    def _prepare(self, node: Node) -> int | None:
        """Take the ranked moves, or give the node's value if it has none."""
        node.count = self._judge.count
        self._chart.work += 25
        if self._hint >= 0:
            node.promote(self._hint)
        if node.count:
            return None
        if node.threat == CHECKED:
            return self._remember(node, node.height + 4 - WIN)
        return self._judge.value()

    def _record(self, node: Node, value: int) -> int | None:
        """Take the current move's value, and give the node's if no move is left to try."""
        if value > node.best:
            node.best = value
            if value > node.alpha:
                node.alpha, node.move = value, node.moves[node.index] & 1023
                if not node.height and value > -LIKELY:
                    self.point = node.move
                    node.promote(node.move)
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
        key = self._chart.key
        slot = key & self._size - 1
        bounds = _UPPER if node.move < 0 else _LOWER if value >= node.beta else 3
        self._keys[slot] = key >> 10 << 10 | (node.moves[0] if node.move < 0 else node.move) & 1023
        self._values[slot], self._depths[slot] = value, node.depth << 2 | bounds
        return value
