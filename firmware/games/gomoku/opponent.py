"""The gomoku opponent: obvious moves at once, then as much search as its level pays for."""

from __future__ import annotations

# In this order, no import has to load another, which would deepen a board's stack.
from firmware.games.gomoku.chart import FIVE, PAUSE, SHARP, Chart
from firmware.games.gomoku.fours import Fours
from firmware.games.gomoku.judge import CHECKED, WORTHS, Judge
from firmware.games.gomoku.search import LIKELY, PROVED, WIN, Search
from firmware.rules import Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows
    from firmware.rng import Rng

# The lines after which a search stops, and the fours that it may try before it starts.
LEVELS = {"normal": (45_000, 12), "hard": (700_000, 150), "max": (0, 1000)}
_DEEPEST = 1000
_WINDOW = 120
# The direction that `easy` fails to check on a turn: most often a diagonal, and sometimes none.
_OVERLOOKED = (0, 1, 2, 2, 3, 3, -1, -1)


class GomokuOpponent(Opponent):
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._chart = chart = Chart(WORTHS)
        self._judge, self._fours = Judge(chart), Fours(chart)
        self._search = Search(chart, self._judge, self._fours)
        self._width = self._point = 0

    def think(self, position: Rows, level: str) -> Iterator[int]:
        search = self._search
        self.move, self._width = -1, position.width
        self._fours.abandon()
        while self._fours.step():
            yield self._chart.spent()
        yield from self._chart.sync(position)
        yield from self._obvious(position, level)
        if self.move < 0:
            yield from (
                self._glance(position.turn) if level == "easy" else self._rank(position, level)
            )
        if self.move < 0:  # Nothing is left to make or to stop.
            self.move = bytes(position.cells).find(b"\0")
        if level == "easy" or search.root.count < 2:
            return
        # The loop is here because the search needs all the frames of the stack below this one.
        budget, spent, depth, last = LEVELS[level][0], 0, 10, 0
        alpha, beta = -WIN, WIN
        while depth < _DEEPEST:
            for work in search.run(depth, alpha, beta):
                yield work + 4
                spent += work
                if search.point != self._point:
                    self._choose(search.point)
                if spent > budget > 0:
                    return
            self._choose(search.point)
            value = search.value
            if abs(value) > PROVED or (budget and min(abs(value), abs(last)) > LIKELY):
                return
            if alpha < value < beta:
                depth, last = depth + 20, value
                if depth > 30:
                    alpha, beta = value - _WINDOW, value + _WINDOW
            else:
                alpha, beta = -WIN, WIN

    def _choose(self, point: int) -> None:
        self._point = point
        self.move = point // 40 * self._width + (point % 40 >> 1)

    def _obvious(self, position: Rows, level: str) -> Iterator[int]:
        """Open near the middle, make five, stop five, or begin a win by continuous fours."""
        chart, judge, fours = self._chart, self._judge, self._fours
        self._search.root.count = 0
        if position.free == len(position.cells):
            x, y = (
                size // 2 - 1 + self._rng.below(3) for size in (position.width, position.height)
            )
            self.move = y * position.width + x
            return
        for side in (position.turn, position.turn ^ 1):
            for point in range(side, 800, 2):
                if chart.codes[point] >= FIVE and chart.look(point) == FIVE:
                    self._choose(point)
                    return
                if point & 30 == 0:
                    yield chart.spent() + 45
        judge.survey(position.turn)
        if judge.own >= SHARP << 10 and level != "easy":
            fours.begin(judge.own & 1023, SHARP, LEVELS[level][1])
            yield chart.spent()
            while fours.step():
                yield chart.spent()
            if fours.plies:
                self._choose(fours.point)

    def _rank(self, position: Rows, level: str) -> Iterator[int]:
        """List the moves to search, a little shuffled so that games differ, and take the first."""
        search, width = self._search, position.width
        latest = [0, 0] + [cell // width * 40 + cell % width * 2 for cell in position.moves[-2:]]
        yield from search.begin(position.turn, latest[-1], latest[-2], level == "max")
        root = search.root
        first_reply = position.free == len(position.cells) - 1
        spread = 16 if first_reply else 4
        moves = [root.moves[at] + (self._rng.below(spread) << 10) for at in range(root.count)]
        for at, move in enumerate(sorted(moves, reverse=True)):
            root.moves[at] = move
        if moves or root.threat == CHECKED:
            search.point = (root.moves[0] if moves else self._judge.other) & 1023
            self._choose(search.point)
        if first_reply:
            root.count = 0
        yield 15 * len(moves)

    def _glance(self, side: int) -> Iterator[int]:
        """Play like a beginner, who sees one line at a time and may overlook a direction."""
        chart, best = self._chart, 0
        overlooked = _OVERLOOKED[self._rng.below(len(_OVERLOOKED))]
        for point in range(side, 800, 2):
            if chart.codes[point] or chart.codes[point ^ 1]:
                own, other = chart.look(point), chart.look(point ^ 1, overlooked)
                score = (3 * own + 2 * other) * 8 + 1 + self._rng.below(8)
                if score > best:
                    best, chosen = score, point
                chart.work += 10
            chart.work += 4
            if chart.work > PAUSE:
                yield chart.spent()
        if best:
            self._choose(chosen)
