"""The chart for standard and renju. Freestyle never loads this.

A stone is charted as in freestyle, which is fast and can only overrate a point. `settle` then
corrects the sharp points, since those alone decide what is forced.
"""

from __future__ import annotations

from array import array

from firmware.games.gomoku.chart import (
    CODE_BITS,
    FIRST_CELL,
    FIVE,
    FORBIDDEN,
    FOUR,
    FULL_CODE,
    KINDS,
    LINES,
    PATTERN_BITS,
    PAUSE,
    POINT_BITS,
    POINT_MASK,
    RIVALS,
    ROW,
    SHUT_THREE,
    THREE,
    Chart,
)
from firmware.games.gomoku.exact import (
    CENTRE,
    REACH,
    five_gaps,
    fours_in,
    run_length,
    straight_gaps,
)
from firmware.games.rows import X

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows

_MOST_CORRECTIONS = 64  # Any more go unmade, far down a line of play that is full of threats.
_ASIDE = [0, 0, 0, 0]  # Takes the sights, and over them the shapes, of a look within a look.
_CROSSED = 2 * FOUR + 2 * THREE  # A straight four with less than this is never forbidden.
_SPARE_BITS, _ELEVEN_CELLS = 8, 0b11111111111  # Before a mask's first cell, and in a line.


class ExactChart(Chart):
    """In renju, `look` never forbids a point that the rules allow, and seldom the reverse.

    A three is false if each move that would make it a straight four is forbidden. That move's own
    threes are taken for real, since a board's stack has room for only one look within a look.
    """

    def __init__(self, worths: array[int], log: int) -> None:
        super().__init__(worths, log)
        # For `undo`: the log's length at the time, the old code, and the point.
        self._corrections = array("i", range(_MOST_CORRECTIONS))
        self._corrected = 0

    def sync(self, position: Rows) -> Iterator[int]:
        while self.logged:
            self.undo()
            yield self.spent()
        self._restore()
        self.exact = position.exact
        yield self.spent()
        yield from Chart.sync(self, position)
        left = self.sharp_count
        while left:
            left = self.settle(-1, left)
            yield self.spent()

    def look(self, point: int) -> int:
        total = Chart.look(self, point)
        shapes, sights = self.shapes, self._sights
        inner = shapes is sights
        if total < (_CROSSED if inner else THREE) or not self.exact & (point & 1) + 1:
            return total
        threes = fours = 0
        for direction in range(4):
            if shapes[direction] >= THREE:
                own, empty = self._line(point, direction)
                own |= CENTRE
                gaps = five_gaps(own, empty)
                if shapes[direction] == FIVE:
                    if run_length(own) > 5:
                        shapes[direction], fours = 0, 2  # As forbidden as two fours are.
                elif gaps:
                    shapes[direction] = 2 * FOUR if gaps & gaps - 1 else FOUR
                    fours += fours_in(gaps)
                    # `follow` finds the fives among a sight's empty cells, which start one later.
                    sights[direction] &= gaps >> 1 << PATTERN_BITS | (1 << PATTERN_BITS) - 1
                else:
                    gaps = straight_gaps(own, empty)
                    if gaps and total >= 2 * THREE and self.exact == X and not inner:
                        self.shapes = self._sights = _ASIDE
                        self.flip(point)
                        for at in range(1, 2 * REACH):
                            if gaps >> at & 1:
                                code = self.look(point + (at - REACH) * LINES[direction][0])
                                if code != FORBIDDEN and FIVE not in self.shapes:
                                    break
                                gaps ^= 1 << at
                        self.flip(point)
                        self.shapes, self._sights = shapes, sights
                        self.work += 30
                    shapes[direction] = THREE if gaps else SHUT_THREE
                    threes += gaps > 0
                self.work += 48
        self.work += 14
        if self.exact == X and (threes > 1 or fours > 1) and FIVE not in shapes:
            shapes[0] = shapes[1] = shapes[2] = shapes[3] = 0
            return FORBIDDEN
        return sum(shapes)

    def settle(self, stone: int, left: int) -> int:
        x, y = stone % ROW >> 1, stone // ROW
        while left and self.work < PAUSE:
            left -= 1
            point = self.sharp[left]
            across, down = abs((point % ROW >> 1) - x), abs(point // ROW - y)
            in_line = (across == down or not across * down) and max(across, down) <= REACH
            self.work += 7
            if (in_line or stone < 0) and self.exact & (point & 1) + 1 and self._vacant(point):
                code = min(self.look(point), FULL_CODE)
                if code != self.codes[point] and self._corrected < _MOST_CORRECTIONS:
                    old = self.logged << CODE_BITS | self.codes[point]
                    self._corrections[self._corrected] = old << POINT_BITS | point
                    self._corrected += 1
                    self._recode(point, code)
        return left

    def undo(self) -> None:
        self._restore()
        Chart.undo(self)

    def _line(self, point: int, direction: int) -> tuple[int, int]:
        x, y = point % ROW >> 1, point // ROW
        step, line, across, down = LINES[direction]
        line += across * x + down * y + (point & 1)
        at = (y if step == ROW else x) + _SPARE_BITS - REACH
        own, walls = self._masks[line] >> at, self._masks[line ^ 1] >> at
        return own & ~walls & _ELEVEN_CELLS, ~(own | walls) & _ELEVEN_CELLS

    def _vacant(self, point: int) -> bool:
        row = point // ROW * 2
        return not (self._masks[row] | self._masks[row + 1]) & FIRST_CELL << (point % ROW >> 1)

    def _restore(self) -> None:
        """Take back the corrections that were made since the last stone."""
        while self._corrected:
            entry = self._corrections[self._corrected - 1]
            if entry >> POINT_BITS + CODE_BITS != self.logged:
                break
            self._corrected -= 1
            self._recode(entry & POINT_MASK, entry >> POINT_BITS & FULL_CODE)
        self.work += 6

    def _recode(self, point: int, code: int) -> None:
        worths, theirs = self._worths, KINDS[self.codes[point ^ 1]]
        was, kind = KINDS[self.codes[point]], KINDS[code]
        self.sums[point & 1] += worths[RIVALS[theirs] + kind] - worths[RIVALS[theirs] + was]
        self.sums[~point & 1] += worths[RIVALS[kind] + theirs] - worths[RIVALS[was] + theirs]
        self.codes[point] = code
        self.work += 12
