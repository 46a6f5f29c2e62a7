"""What self-play has taught: how good a position is, and which moves deserve a look."""

from __future__ import annotations

from array import array

from firmware.data import folder_of
from firmware.games.gomoku.chart import (
    BEARINGS,
    FIVE,
    FORBIDDEN,
    FORK,
    FOUR,
    KINDS,
    OPEN_FOUR,
    POINT_BITS,
    POINT_MASK,
    SHARP,
    Chart,
)
from firmware.games.gomoku.tables import HISTORY, POINTS, SCORES, WORTHS
from firmware.memory.heap import table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# What the other side threatens: nothing, a fork or a four with a three, or an open four.
CALM, PRESSED, CHECKED = range(3)
_MOST_VALUE = 6000  # 200 is one unit of log-odds.
_TOTAL_BITS, _TOTAL_MASK = 10, 1023
# Where a move's scores start, after those by its own kind: by its kind for the other side, by its
# bearing from each of two stones, and by the grades of both kinds.
_THEIRS, _FROM_LAST, _FROM_BEFORE, _BY_GRADES = 64, 128, 137, 146
_GRADE_BITS = 3
# Points share a place in the history, but only with those that are six rows away.
HISTORY_MASK = HISTORY - 1

_UNIT_BYTES = 12
_UNITS: list[tuple[int, ...]] = [()] * 8  # Hidden units: a weight for each of the six totals.
# For each kind, three numbers of ten bits, so that one addition keeps three totals.
KIND_WORTHS = table("i", WORTHS)
_TIERS = bytearray(64)  # Which of a unit's twelve biases each side's sharpest kind selects.
_BIASES = array("h", range(96))
_GRADES = bytearray(64)  # By the kind.
_SCORES = [table("B", SCORES) for _ in range(3)]  # By the threat.


def read_weights(path: str) -> None:
    """Fill the tables from a file that dotcade.engines.gomoku_fit wrote."""
    with open(path, "rb") as file:
        for unit in range(len(_UNITS)):
            _UNITS[unit] = tuple(array("h", file.read(_UNIT_BYTES)))
        for weights in [KIND_WORTHS, _TIERS, _BIASES, _GRADES] + _SCORES:
            file.readinto(weights)


read_weights(folder_of(__file__) + "/weights.bin")


class Judge:
    """`survey` comes first, and the rest is about the side and the position that it was given."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._answers = array("H", range(18))
        self.points: Sequence[int] = self._answers
        self.history = table("B", HISTORY)  # By the point: what the search adds to its score.
        self._side = self.total = self._ranked = self.count = 0
        self.own = self.other = self.threat = 0

    def survey(self, side: int) -> None:
        """Find each side's sharpest point, as `kind << POINT_BITS | point`, and the `threat`."""
        chart = self._chart
        own = other = 0
        sharp, codes = chart.sharp, chart.codes
        for at in range(chart.sharp_count):
            point = sharp[at]
            rank = KINDS[codes[point]] << POINT_BITS | point
            if point & 1 == side:
                own = rank if rank > own else own
            elif rank > other:
                other = rank
        self._side = side
        self.own, self.other = own, other
        self.threat = (other >= FORK << POINT_BITS) + (other >= OPEN_FOUR << POINT_BITS)
        chart.work += 7 + 5 * chart.sharp_count

    def value(self) -> int:
        """A small network's estimate for the side to move."""
        own, other = self._chart.sums[self._side], self._chart.sums[self._side ^ 1]
        a, d = own & _TOTAL_MASK, other & _TOTAL_MASK
        b, e = own >> _TOTAL_BITS & _TOTAL_MASK, other >> _TOTAL_BITS & _TOTAL_MASK
        c, f = own >> 2 * _TOTAL_BITS, other >> 2 * _TOTAL_BITS
        own, other = _TIERS[self.own >> POINT_BITS], _TIERS[self.other >> POINT_BITS] + 6
        total, biases = 0, _BIASES
        for wa, wb, wc, wd, we, wf in _UNITS:
            unit = wa * a + wb * b + wc * c + wd * d + we * e + wf * f
            unit = (unit >> 6) + biases[own] + biases[other]
            own, other = own + 12, other + 12
            total = unit * unit - total if unit > 0 else -total  # Every other one counts against.
        self._chart.work += 55
        return max(-_MOST_VALUE, min(total >> 8, _MOST_VALUE))

    def gather(self, everything: bool) -> bool:
        """Choose the points to `rank`, and say whether they include every move that could hold."""
        chart = self._chart
        self._ranked = self.count = 0
        if self.threat != CHECKED:
            self.points = range(0, POINTS, 2) if everything else chart.warm
            self.total = POINTS // 2 if everything else chart.warm_count
            return False
        # An open four is stopped on its own cell or where it would make five.
        answers = self.points = self._answers
        answers[0] = self.other & POINT_MASK
        chart.look(answers[0])
        total = chart.follow(answers[0], FIVE, answers, 1)
        for at in range(chart.sharp_count):
            point = chart.sharp[at]
            if point & 1 != self._side and KINDS[chart.codes[point]] == OPEN_FOUR:
                blocks, total = total, 0
                for block in range(blocks):
                    answers[total] = answers[block]
                    total += 0 < BEARINGS[(answers[block] >> 1) - (point >> 1)] < 6
        complete = True
        for at in range(chart.sharp_count if self.own >= SHARP << POINT_BITS else 0):
            point = chart.sharp[at]
            if point & 1 == self._side and chart.codes[point] >= FOUR:
                # A four that builds nothing mostly hides a loss beyond the search's horizon.
                if total < len(answers) and (everything or chart.codes[point] > FOUR):
                    answers[total] = point
                    total += 1
                else:
                    complete = False
        self.total = total
        chart.work += 25 + 7 * chart.sharp_count
        return complete

    def rank(self, moves: array[int], most: int, last: int, before: int) -> bool:
        """Sort some more points into the best `count` moves, each `score << POINT_BITS | point`.

        `last` and `before` are the latest two points played. Returns whether any are left.
        """
        codes, points = self._chart.codes, self.points
        side, count = self._side, self.count
        kinds, bearings = KINDS, BEARINGS
        grades, history = _GRADES, self.history
        scores, work = _SCORES[self.threat], 12
        last >>= 1
        before = (self.other & POINT_MASK if self.threat == PRESSED else before) >> 1
        least = moves[count - 1] if count == most else 0
        at, total = self._ranked, self.total
        while at < total and work < 600:
            point = points[at] & ~1 | side
            at += 1
            work += 5
            mine, theirs = codes[point], codes[point ^ 1]
            if mine or theirs:
                cell = point >> 1
                own, other = kinds[mine], kinds[theirs]
                score = scores[own] + scores[_THEIRS + other] + history[point & HISTORY_MASK]
                score += scores[_BY_GRADES + (grades[own] << _GRADE_BITS) + grades[other]]
                score += scores[_FROM_LAST + bearings[cell - last]]
                score += scores[_FROM_BEFORE + bearings[cell - before]]
                move = score << POINT_BITS | point
                work += 8
                if move > least and mine != FORBIDDEN:
                    place = count
                    while place and moves[place - 1] < move:
                        place -= 1
                    if not place or moves[place - 1] != move:
                        count += count < most
                        for later in range(count - 1, place, -1):
                            moves[later] = moves[later - 1]
                        moves[place] = move
                        least = moves[count - 1] if count == most else 0
                    work += 7 + 4 * (count - place)
        self._ranked, self.count = at, count
        self._chart.work += work
        return at < total
