"""The gomoku opponent: obvious moves at once, then as much search as its level pays for."""

from __future__ import annotations

# First, so that the longest modules are loaded while a board's heap has the most room.
from firmware.games.gomoku.search import Search

# isort: split
from firmware.games.gomoku.chart import (
    FIVE,
    PAUSE,
    POINT_BITS,
    POINT_MASK,
    ROW,
    SHARP,
    Chart,
)
from firmware.games.gomoku.glance import glance
from firmware.games.gomoku.judge import CHECKED, KIND_WORTHS
from firmware.games.gomoku.node import LIKELY, PROVED, WIN
from firmware.games.gomoku.tables import LOG, MASTER_LINES, POINTS
from firmware.memory.lifetimes import OPPONENT
from firmware.memory.modules import load
from firmware.model.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from firmware.games.rows import Rows
    from firmware.model.rng import Rng

# The lines after which a search goes no deeper, and those at which it stops: half a depth tells
# little, so one that has begun may run on. Then the fours that it may try before it starts.
LEVELS = {
    "easy": (0, 0, 0),
    "casual": (0, 0, 2),
    "fair": (0, 0, 2),
    "normal": (5_000, 20_000, 12),
    "tough": (42_000, 168_000, 50),
    "hard": (420_000, 890_000, 150),
    "master": (6_500_000, MASTER_LINES, 1000),
    "max": (0, 0, 1000),
}
# These levels do not search. On this many moves in 16 they only glance, and on the rest they play
# the move that ranks first.
_GLANCES = {"easy": 16, "casual": 8, "fair": 0}
_TREE_LEVELS = ("master", "max")  # These search with tree.py.
_MOST_CHOICES = 7  # In a line of the other levels' search.
_FIRST_DEPTH, _DEPTH_STEP = 16, 38
_DEEPEST = 1000
_SURE = 800  # A value that leaves little to think about.
_WINDOW = 135
_LEGAL_LINES = 500  # About what renju takes to judge a move.
_RIM = 2  # The cells this near the edge are a poor place to start anything.


class GomokuOpponent(Opponent):
    search: Search  # Holds the chart, and the root and the value of the last thought.

    _exact: bool | None = None  # Whether the chart is for standard and renju.

    def __init__(self, rng: Rng) -> None:
        self._rng = rng

    def prepare(self, position: Rows) -> None:
        """Make the large tables. Only another rule needs others."""
        if self._exact != (position.exact > 0):
            kind = Chart
            if position.exact:
                kind = load("firmware.games.gomoku.exact_chart", OPPONENT).ExactChart
            self.search, self._exact = Search(kind(KIND_WORTHS, LOG)), position.exact > 0

    def think(self, position: Rows, level: str) -> Iterator[int]:
        self.move = -1
        self.prepare(position)
        budget, limit, _ = LEVELS[level]
        search: Search
        if level in _TREE_LEVELS:
            search = load("firmware.games.gomoku.tree", OPPONENT).tree_for(self.search, position)
        else:  # Only this generator holds it, so the menus have its memory once it is dropped.
            search = Search(self.search.chart, _MOST_CHOICES, self.search)
        if position.exact:  # Its lines run slower, and its games stay open for longer.
            budget, limit = budget - budget // 4, limit - limit // 4
        point = search.point = yield from self._first_choice(search, position, level)
        self.move = _cell(point, position)
        yield _LEGAL_LINES if position.exact else 10
        # The loop is here because the search needs all the frames of the stack below this one.
        spent = last = 0
        held = point
        depth, window = _FIRST_DEPTH, WIN * 2
        while depth < _DEEPEST and search.nodes[0].count > 1:
            alpha, beta = max(last - window, -WIN), min(last + window, WIN)
            for work in search.run(depth, alpha, beta):
                if search.point != point:
                    point = search.point
                    self.move = _cell(point, position)
                yield work + 4
                spent += work
                if spent > limit > 0:
                    return
            value = self.search.value = search.value
            if abs(value) > PROVED or (budget and min(abs(value), abs(last)) > LIKELY):
                return
            window = WIN * 2
            if alpha < value < beta:
                # A change of mind earns nearly twice the budget, and a sure result half of it.
                sixteenths = 16 + 14 * (held != point) - 8 * min(abs(value), _SURE) // _SURE
                if spent > budget // 16 * sixteenths > 0:
                    return
                held = point
                depth, last = depth + _DEPTH_STEP, value
                if depth > _FIRST_DEPTH + _DEPTH_STEP:
                    window = _WINDOW

    def _first_choice(
        self, search: Search, position: Rows, level: str
    ) -> Generator[int, None, int]:
        """The point to play with no search. Any that deserve one are left at the root."""
        search.nodes[0].count = self.search.value = 0
        point = yield from self._obvious(position, LEVELS[level][2])
        if point < 0 and self._rng.below(16) < _GLANCES.get(level, 0):
            point = yield from glance(search.chart, position.turn, self._rng)
            point = -1 if self._idle(point, position) else point
        elif point < 0:
            point = yield from self._rank(search, position, level not in _GLANCES)
        yield search.chart.spent()
        if point < 0 or not position.legal(_cell(point, position)):
            search.nodes[0].count = 0
            point = yield from self._roomiest(position)
        return point

    def _obvious(self, position: Rows, steps: int) -> Generator[int, None, int]:
        """Open near the middle, make five, stop five, or begin a win by fours. Otherwise -1."""
        chart, judge = self.search.chart, self.search.judge
        fours = self.search.fours
        fours.steps = 0  # A dropped thought may have left stones on the board.
        while fours.step():
            yield chart.spent()
        yield from chart.sync(position)
        if position.free == len(position.cells):
            x = position.width // 2 - 1 + self._rng.below(3)
            return (position.height // 2 - 1 + self._rng.below(3)) * ROW + x * 2
        for side in (position.turn, position.turn ^ 1):
            for point in range(side, POINTS, 2):
                if chart.codes[point] >= FIVE and chart.look(point) and FIVE in chart.shapes:
                    return point
                if point % 32 < 2 or chart.work > PAUSE:
                    yield chart.spent() + 45
        judge.survey(position.turn)
        if judge.own < SHARP << POINT_BITS:
            return -1
        fours.begin(judge.own & POINT_MASK, SHARP, steps)
        yield chart.spent()
        while fours.step():
            yield chart.spent()
        return fours.point if fours.plies else -1

    def _rank(self, search: Search, position: Rows, searched: bool) -> Generator[int, None, int]:
        """List the moves to search, a little shuffled so that games differ, and give the first."""
        width = position.width
        before = last = 0
        for back in range(min(len(position.moves), 2), 0, -1):
            cell = position.moves[-back]
            before, last = last, cell // width * ROW + cell % width * 2
        yield from search.begin(position.turn, last, before)
        root = search.nodes[0]
        first_reply = position.free == len(position.cells) - 1
        moves, listed, root.count = root.moves, root.count, 0
        for index in range(listed):
            point = moves[index] & POINT_MASK
            if position.legal(_cell(point, position)) and not self._idle(point, position):
                move = moves[index] + (self._rng.below(16 if first_reply else 4) << POINT_BITS)
                at = root.count
                while at and moves[at - 1] < move:
                    moves[at] = moves[at - 1]
                    at -= 1
                moves[at] = move
                root.count += 1
            yield _LEGAL_LINES if position.exact else 40
        if not root.count:
            return search.judge.other & POINT_MASK if root.threat == CHECKED else -1
        if first_reply or not searched:
            root.count = 0
        return moves[0] & POINT_MASK

    def _idle(self, point: int, position: Rows) -> bool:
        """Whether a point lies at the rim while no two lines meet anywhere."""
        x, y = point % ROW >> 1, point // ROW
        inside = _RIM <= x < position.width - _RIM and _RIM <= y < position.height - _RIM
        return not (inside or self.search.chart.warm_count)

    def _roomiest(self, position: Rows) -> Generator[int, None, int]:
        """With nothing to make or to stop: the point with the most live lines, near the middle."""
        chart, width = self.search.chart, position.width
        best = chosen = -1
        for cell in range(len(position.cells)):
            x, y = cell % width, cell // width
            # Always less than one more line is worth.
            nearness = POINTS - (2 * x + 1 - width) ** 2 - (2 * y + 1 - position.height) ** 2
            if not position.cells[cell] and 8 * POINTS + nearness > best:
                point = y * ROW + 2 * x
                score = (chart.room(point) + chart.room(point + 1)) * POINTS + nearness
                if score > best and position.legal(cell):
                    best, chosen = score, point
                    chart.work += _LEGAL_LINES if position.exact else 10
            chart.work += 6
            if chart.work > PAUSE:
                yield chart.spent()
        return chosen


def _cell(point: int, position: Rows) -> int:
    return point // ROW * position.width + (point % ROW >> 1)
