"""The search of `master` and `max`, which has megabytes to spend and so never runs on a board.

It keeps every position that it meets, from one move to the next, and puts a line's stones on the
chart only when that line leads to something new. It shares the judge with search.py, and its idea
of depth.
"""

from __future__ import annotations

from array import array

from firmware.games.gomoku.chart import (
    FIVE,
    FORBIDDEN,
    FORK,
    FOUR,
    OPEN_FOUR,
    POINT_BITS,
    POINT_MASK,
    ROW,
    SHARP,
    STONE_LOG,
)
from firmware.games.gomoku.judge import CHECKED
from firmware.games.gomoku.node import LIKELY, PROVED, WIN
from firmware.games.gomoku.positions import EXACT, KEYS, LOWER, UPPER, Position, Positions, key_of
from firmware.games.gomoku.search import PROMISING, Search
from firmware.games.gomoku.tables import POINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from firmware.games.rows import Rows

# It yields after this many lines, since each yield climbs the whole line. No board runs it.
SLICE = 4000
_MOST_MOVES, _FOURS_STEPS = 13, 30
_LONGEST, _LOG = 60, 100 * STONE_LOG  # The stones of a line, and room for forced ones beyond it.
# By the threat that the side faces: the depth that its first move takes, and each later place;
_COSTS, _LATE_COSTS = (28, 22, 14), (10, 6, 10)
# the depth at which it stops, and how far below zero a move may take the depth;
_HORIZONS, _OVERDRAFTS = (6, 2, -32), (-66, -54, -56)
# and the depth that it loses for each 1,024 by which it seems above or below the window.
_AHEAD, _BEHIND = (125, 60, 52), (88, 22, 22)
_NEAR, _FAR = 25, 2000
_CREDIT, _DEBIT, _MOST_CREDIT = 16, 4, 32
_REPLY_BONUS, _BEST_BONUS = 14, 7  # For what last refuted the last stone, and was best here.
_MOST_LEAD, _LEAD_SHARE = 280, 12  # A move's known value adds this part of its lead to its score.


def tree_for(base: Search, position: Rows) -> Tree:
    """The one tree of this search, ready to `begin` at the position."""
    tree: Tree
    tree = base.tree = base.tree or Tree(base)
    tree.key, tree.stones = key_of(position), len(position.cells) - position.free
    return tree


class Tree(Search):
    """Call `begin`, then `run` at ever greater depths."""

    key = stones = 0  # Of the root.

    def __init__(self, base: Search) -> None:
        super().__init__(base.chart, 0, base)
        self.chart.log.extend(array("i", range(_LOG - len(self.chart.log))))
        self._known = Positions()
        self._blocks = array("H", range(8))

    def begin(self, side: int, last: int, before: int) -> Iterator[int]:
        self._line = [before, last]  # The points played, from two before the root.
        self._placed = 2  # How many of them are on the chart.
        self._work = self._depth = 0
        self._history, self._replies = [0] * POINTS, [-1] * POINTS
        self._root = Position(self.key)
        yield ROW * ROW // 2  # For `key_of`.
        yield from Search.begin(self, side, last, before)

    def run(self, depth: int, alpha: int, beta: int) -> Iterator[int]:
        root, listed = self._root, self.nodes[0]
        if not root.moves:
            root.moves = listed.moves[: listed.count]
            root.threat, root.complete = listed.threat, listed.complete
            root.best = (self._known.get(root.key) or root).best
        self.value = yield from self._search(root, depth, alpha, beta)
        yield self._spent()  # The caller looks at `point` only after a yield.

    def _search(
        self, node: Position, depth: int, alpha: int, beta: int
    ) -> Generator[int, None, int]:
        """Try the moves of the position at the end of the line."""
        chart, line = self.chart, self._line
        length, at_root, threat = len(line), node is self._root, node.threat
        moves = self._ordered(node)
        width = len(moves) if at_root or threat == CHECKED else 5 + depth // 10
        share = 54 if beta - alpha > 1 else 64  # In 64ths: the main line is cut less.
        best, chosen = -WIN, -1
        for index, move in enumerate(moves):
            point, behind = move & POINT_MASK, (moves[0] >> POINT_BITS) - (move >> POINT_BITS)
            if at_root:
                cut = behind * 3 // 4 + 2 * index
            else:
                cut = (behind * 7 // 8 + _LATE_COSTS[threat] * index) * share >> 6
                # A side that has found no defence yet tries every listed move.
                if best >= -LIKELY and (index >= width or depth - cut < _OVERDRAFTS[threat]):
                    break
            child = self._enter(node, point)
            stones = len(line) - length
            full, odd = depth - _COSTS[threat] + 3 * (stones - 1), stones & 1
            # A later move has a quick search, and the full one only if it does well in that.
            for left, top in ((full - cut, alpha + 1), (full, beta))[not index :]:
                low, high = (-top, -alpha) if odd else (alpha, top)
                value = self._weigh(child, left, low, high)
                if self._work + chart.work > SLICE:
                    yield self._spent()
                if value is None:
                    value = yield from self._search(child, self._depth, low, high)
                value = -value if odd else value
                if value <= alpha or abs(value) > PROVED or (value >= beta and depth <= 0):
                    break
            del line[length:]
            while self._placed > length:
                self._placed -= 1
                chart.undo()
            chart.work += 36
            assert value is not None
            best = max(best, value)
            if value > alpha:
                alpha, chosen = value, point
                # When all is lost, keep the move that looked best for longest.
                if at_root and (value > -LIKELY or not node.bounds):
                    self.point = point
            if value >= beta or chosen != point:
                self._learn(point, value >= beta)
            # A proof of either kind must not rest on the window.
            if value >= PROVED or value >= max(beta, -PROVED):
                break
        return self._conclude(node, best, chosen, depth, beta)

    def _weigh(self, node: Position, depth: int, alpha: int, beta: int) -> int | None:
        """Its value, or None if it must be searched, and then to `_depth`."""
        self.chart.work += 24
        threat, value = node.threat, node.value
        guess = value if node.bounds & (LOWER if value > node.guess else UPPER) else node.guess
        if guess > beta + _NEAR:
            depth -= min(guess - beta - _NEAR, _FAR) * _AHEAD[threat] >> 10
        elif guess < alpha - _NEAR:
            depth -= min(alpha - _NEAR - guess, _FAR) * _BEHIND[threat] >> 10
        if node.bounds:
            needed = UPPER if value <= alpha else LOWER if value >= beta else EXACT
            if node.bounds & needed == needed and (node.depth >= depth - 6 or abs(value) > LIKELY):
                return value
        elif depth > 0:
            depth -= depth // 6  # Its moves are in no good order yet.
        leaf = depth <= _HORIZONS[threat] or len(self._line) > _LONGEST
        if node.has_fours and not (leaf and node.guess >= beta):
            self._try_fours(node)
        if not (leaf or node.moves or node.settled):
            self._list_moves(node)
        self._depth = depth
        return node.guess if leaf or node.settled else None

    def _ordered(self, node: Position) -> list[int]:
        """The judge's ranking, corrected by what the search has found since."""
        reply, moves = self._replies[self._line[-1]], []
        for move in node.moves:
            point = move & POINT_MASK
            bonus = self._history[point] + _REPLY_BONUS * (point == reply)
            child = node.bounds and self._known.get(node.key ^ KEYS[point])
            if child and child.block < 0:
                lead = _NEAR - (child.value if child.bounds else child.guess) - node.value
                bonus += max(-_MOST_LEAD, min(lead, _MOST_LEAD)) // _LEAD_SHARE
            moves.append(move + (bonus << POINT_BITS))
        moves.sort(reverse=True)
        for at in range(1, len(moves) if node.best >= 0 else 0):
            if moves[at] & POINT_MASK == node.best:
                moves.insert(0, (moves[0] >> POINT_BITS) + _BEST_BONUS << POINT_BITS | node.best)
                del moves[at + 1]
                break
        self.chart.work += 20 + len(moves) * (14 if node.bounds else 6)
        return moves

    def _learn(self, point: int, refuted: bool) -> None:
        credit = self._history[point] + (_CREDIT if refuted else -_DEBIT)
        self._history[point] = max(0, min(credit, _MOST_CREDIT))
        if refuted:
            self._replies[self._line[-1]] = point

    def _conclude(self, node: Position, value: int, chosen: int, depth: int, beta: int) -> int:
        node.bounds = UPPER if chosen < 0 else LOWER if value >= beta else EXACT
        if value < -PROVED and not (node.complete and len(node.moves) < _MOST_MOVES):
            value += 2 * (WIN - PROVED)
        elif -LIKELY < beta <= value < LIKELY and node is not self._root:
            value -= (value - beta) // 5  # The first move that was good enough was partly lucky.
        node.value, node.depth = value, depth
        node.best = node.best if chosen < 0 else chosen
        return value

    def _enter(self, node: Position, point: int) -> Position:
        """Add a stone to the line, and each block that it forces. Gives where that leads."""
        while point >= 0:
            key = node.key ^ KEYS[point]
            known = self._known.get(key)
            if known:
                self._line.append(point)
            node = known or self._known.add(self._meet(Position(key), point))
            point = node.block
            self.chart.work += 14
        return node

    def _meet(self, node: Position, point: int) -> Position:
        """Play the stone that leads to a new position, and judge that."""
        chart, judge = self.chart, self.judge
        self._reach()
        fives = chart.codes[point] // FOUR
        if fives == 1:
            chart.look(point)
            fives = chart.follow(point, FIVE, self._blocks, 0)
        block = self._blocks[0] ^ 1
        self._line.append(point)
        if fives == 0 or (fives == 1 and chart.exact):
            self._reach()
        if fives > 1 or (fives and chart.codes[block] == FORBIDDEN):
            node.settle(-self._win(2))
        elif fives:
            node.block = block
        else:
            judge.survey(~point & 1)
            if judge.own >= OPEN_FOUR << POINT_BITS:
                node.settle(self._win(3))
            elif judge.own >= FORK << POINT_BITS and judge.other < SHARP << POINT_BITS:
                node.settle(self._win(5))
            else:
                node.guess, node.threat = judge.value(), judge.threat
                node.has_fours = judge.own >= PROMISING << POINT_BITS
        chart.work += 22
        return node

    def _try_fours(self, node: Position) -> None:
        self._reach()
        self.judge.survey(~self._line[-1] & 1)
        self.fours.begin(self.judge.own & POINT_MASK, PROMISING, _FOURS_STEPS)
        while self.fours.step():
            pass
        node.has_fours = False
        if self.fours.plies:
            node.settle(self._win(self.fours.plies))

    def _list_moves(self, node: Position) -> None:
        judge, moves = self.judge, array("i", range(_MOST_MOVES))
        self._reach()
        judge.survey(~self._line[-1] & 1)
        node.complete = judge.gather(node.threat == CHECKED)
        while judge.rank(moves, _MOST_MOVES, self._line[-1], self._line[-2]):
            pass
        node.moves = moves[: judge.count]
        if not node.moves:
            node.settle(-self._win(4) if node.threat == CHECKED else node.guess)

    def _reach(self) -> None:
        """Bring the chart up to the end of the line."""
        chart = self.chart
        while self._placed < len(self._line):
            point = self._line[self._placed]
            self._placed += 1
            chart.place(point)
            left = chart.exact and chart.sharp_count
            while left:
                self._work += chart.spent()  # Or it would stop at once, for a pause.
                left = chart.settle(point, left)

    def _spent(self) -> int:
        work, self._work = self._work, 0
        return work + self.chart.spent()

    def _win(self, plies: int) -> int:
        """By the length of the whole game, so that it holds for later roots too."""
        return WIN - min((self.stones + len(self._line) + plies) // 2, WIN - PROVED - 1)
