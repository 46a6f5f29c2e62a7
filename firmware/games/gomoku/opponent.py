"""The gomoku opponent: obvious moves at once, then as much search as its level pays for."""

from __future__ import annotations

# First, so that the longest modules are compiled while a board's heap has the most room.
from firmware.games.gomoku.search import Search

# isort: split
from firmware.games.gomoku.chart import FIVE, POINT_BITS, POINT_MASK, POINTS, ROW, SHARP
from firmware.games.gomoku.fours import Fours
from firmware.games.gomoku.judge import CHECKED
from firmware.games.gomoku.node import LIKELY, PROVED, WIN
from firmware.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from firmware.games.rows import Rows
    from firmware.rng import Rng

# The lines after which a search goes no deeper, and the fours that it may try before it starts.
# Half a depth tells little, so one that has begun may run on to three times those lines.
LEVELS = {"easy": (0, 0), "normal": (20_000, 12), "hard": (330_000, 150), "max": (0, 1000)}
_SMALL, _LARGE = (128, 8, 328), (16384, 40, 2000)  # The sizes of a search, and of one at `max`.
_DEEPEST = 1000
_WINDOW = 120


class GomokuOpponent(Opponent):
    """Every table is made here. Only `max`, which no board plays, asks for others later."""

    def __init__(self, rng: Rng) -> None:
        self._rng, self._size = rng, _SMALL
        self.search = Search(*_SMALL)

    def think(self, position: Rows, level: str) -> Iterator[int]:
        self.move, size = -1, _LARGE if level == "max" else _SMALL
        if self._size != size:
            self._size, self.search = size, Search(*size)
        search, (budget, steps) = self.search, LEVELS[level]
        search.nodes[0].count = 0
        point = yield from self._obvious(position, steps)
        if point < 0 and level == "easy":
            from firmware.games.gomoku.glance import glance

            point = yield from glance(search.chart, position.turn, self._rng)
        elif point < 0:
            point = yield from self._rank(position)
        if point < 0:  # Nothing is left to make or to stop.
            self.move = bytes(position.cells).find(b"\0")
            return
        # The loop is here because the search needs all the frames of the stack below this one.
        search.point = point
        self.move = _cell(point, position)
        spent = last = 0
        depth, window = 10, WIN * 2
        while depth < _DEEPEST and search.nodes[0].count > 1:
            alpha, beta = max(last - window, -WIN), min(last + window, WIN)
            for work in search.run(depth, alpha, beta):
                if search.point != point:
                    point = search.point
                    self.move = _cell(point, position)
                yield work + 4
                spent += work
                if spent > 3 * budget > 0:
                    return
            value = search.value
            if abs(value) > PROVED or (budget and min(abs(value), abs(last)) > LIKELY):
                return
            window = WIN * 2
            if alpha < value < beta:
                if spent > budget > 0:
                    return
                depth, last = depth + 20, value
                if depth > 30:
                    window = _WINDOW

    def _obvious(self, position: Rows, steps: int) -> Generator[int, None, int]:
        """Open near the middle, make five, stop five, or begin a win by fours. Otherwise -1."""
        chart, judge = self.search.chart, self.search.judge
        fours: Fours = self.search.fours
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
                if point % 32 < 2:
                    yield chart.spent() + 45
        judge.survey(position.turn)
        if judge.own < SHARP << POINT_BITS:
            return -1
        fours.begin(judge.own & POINT_MASK, SHARP, steps)
        yield chart.spent()
        while fours.step():
            yield chart.spent()
        return fours.point if fours.plies else -1

    def _rank(self, position: Rows) -> Generator[int, None, int]:
        """List the moves to search, a little shuffled so that games differ, and give the first."""
        search, width = self.search, position.width
        before = last = 0
        for cell in position.moves[-2:]:
            before, last = last, cell // width * ROW + cell % width * 2
        yield from search.begin(position.turn, last, before)
        root = search.nodes[0]
        if not root.count:
            return search.judge.other & POINT_MASK if root.threat == CHECKED else -1
        first_reply = position.free == len(position.cells) - 1
        for at in range(root.count):
            root.moves[at] += self._rng.below(16 if first_reply else 4) << POINT_BITS
        for at, move in enumerate(sorted(root.moves[: root.count], reverse=True)):
            root.moves[at] = move
        yield 30 * root.count
        if first_reply:
            root.count = 0
        return root.moves[0] & POINT_MASK


def _cell(point: int, position: Rows) -> int:
    return point // ROW * position.width + (point % ROW >> 1)
