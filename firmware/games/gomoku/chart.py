"""What a stone of either side would make on each empty cell, kept up to date stone by stone.

A point is a cell and a side: `(y * 20 + x) * 2 + side`, whatever the size of the board.
A pattern is what one side sees from an empty cell along one line, up to four cells each way and
no further than a wall, which is the edge or a stone of the other side.
"""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows

# Shapes: what a stone makes along one line. A point's code is the sum of its four shapes.
SHUT_THREE, FOUR, FIVE = 8, 117, 235
# Kinds of code, weakest first. From WARM a point is worth trying; from SHARP it makes a four, from
# CHAIN with a three beside it; a FORK is two open threes, and the next kind a four and an open one.
WARM, SHARP, CHAIN, FORK, OPEN_FOUR = 4, 43, 51, 61, 63
# For each direction: the step between points, and the line through x, y as `a + b * x + c * y`.
LINES = ((2, 0, 0, 2), (40, 40, 2, 0), (42, 118, 2, -2), (-38, 158, 2, 2))
# A list that is full misses points, which takes a board that no sensible game leads to.
_MOST_WARM, MOST_SHARP = 160, 64
LOG, STONE_LOG = 460, 71  # The length of the log for `undo`, and the most that a stone adds.
# A caller yields once `work` passes this, since one more stone may take 1,000 lines.
PAUSE = 250

# Written by dotcade.engines.gomoku_patterns. A set of cells has a bit for each of the eight.
with open(__file__.replace("chart.py", "patterns.bin"), "rb") as file:
    SPANS = array("H", file.read(1024))  # Nine bits of walls: the mask that gives the pattern.
    SHAPES = file.read(1024)
    GAPS = file.read(1024)  # A pattern: the cells that carry on, or stop, its three or four.
    TOUCHED = file.read(1024)  # A pattern: the cells whose shapes a stone here may change.
    LOWEST = file.read(256)  # A set of cells: where its first lies, 4 being the centre.
    KINDS = file.read(941)
    BEARINGS = file.read(799)  # One cell minus another: 1 to 5 if they share a row of five.


class Chart:
    """`sums` holds each side's total of `worths`, which has a number for each kind."""

    def __init__(self, worths: array[int]) -> None:
        self._worths = worths
        self._size = 0
        # A range gives an array its length at once, with no second copy to break up the heap.
        self.codes = array("H", range(800))
        self.log = array("i", range(LOG))
        # For each line and side, a bit for each stone, from bit 8 up. Off the board all are set.
        self._masks = array("i", range(236))
        # Points that are of these kinds at the root or have been since.
        self.warm = array("H", range(_MOST_WARM))
        self.sharp = array("H", range(MOST_SHARP))
        self.patterns = [0, 0, 0, 0]
        self.sums = [0, 0]
        self.logged = self.warm_count = self.sharp_count = self.key = 0
        self.fours = self.block = 0
        self.work = 0  # About how many lines have run since `spent`.

    def spent(self) -> int:
        work, self.work = self.work + 6, 0
        return work

    def sync(self, position: Rows) -> Iterator[int]:
        """Make the position the root, by adding to the last root if no stone of that is gone."""
        masks, codes, width, cells = self._masks, self.codes, position.width, position.cells
        while self.logged:
            self.undo()
            yield self.spent()
        size = width << 5 | position.height
        at = 0
        while at < len(cells):
            if self._size != size:
                self._size = at = self.sums[0] = self.sums[1] = 0
                for point in range(800):
                    codes[point] = 0
                    masks[point % 236] = (1 << 29) - 1
                    if point & 255 == 0:
                        yield 800
                for point in range(800):
                    if point % 40 < 2 * width and point // 40 < position.height:
                        self.flip(point)
                    if point & 63 == 0:
                        yield 900
                self._size = size
            x, y = at % width, at // width
            stone = masks[2 * y] >> x + 8 & 1 | masks[2 * y + 1] >> x + 7 & 2
            if stone != cells[at]:
                if stone:
                    self._size = 0
                    continue
                self.place(40 * y + 2 * x + cells[at] - 1)
                self.logged = 0
            at += 1
            self.work += 7
            if self.work > PAUSE:
                yield self.spent()
        warm = sharp = self.key = 0
        for point in range(800):
            kind = KINDS[codes[point]]
            if kind >= WARM:
                if (point & 1 == 0 or KINDS[codes[point - 1]] < WARM) and warm < _MOST_WARM:
                    self.warm[warm] = point
                    warm += 1
                if kind >= SHARP and sharp < MOST_SHARP:
                    self.sharp[sharp] = point
                    sharp += 1
            if point & 63 == 0:
                yield 280
        self.warm_count, self.sharp_count = warm, sharp

    def flip(self, point: int) -> None:
        """Add or remove a stone for `look` alone. The codes stay as they are."""
        masks, x, y = self._masks, point % 40 >> 1, point // 40
        point &= 1
        masks[2 * y + point] ^= 256 << x
        masks[40 + 2 * x + point] ^= 256 << y
        masks[118 + 2 * (x - y) + point] ^= 256 << x
        masks[158 + 2 * (x + y) + point] ^= 256 << x

    def look(self, point: int) -> None:
        """Set `patterns` to an empty point's four."""
        masks, x, y = self._masks, point % 40 >> 1, point // 40
        for direction in range(4):
            step, line, across, down = LINES[direction]
            line += across * x + down * y + (point & 1)
            at = y + 4 if step == 40 else x + 4
            walls = masks[line ^ 1] >> at
            self.patterns[direction] = (masks[line] >> at | walls | 528) & SPANS[walls & 511]

    def gaps(self, point: int, direction: int, points: array[int], count: int) -> int:
        """Add the GAPS of the point last looked at to `points`, and return their new count."""
        cells = GAPS[self.patterns[direction]]
        while cells:
            points[count] = point + (LOWEST[cells] - 4) * LINES[direction][0]
            count += 1
            cells &= cells - 1
        return count

    def place(self, point: int) -> None:
        """Add a stone, and set how many `fours` it makes and the point that would `block` one.

        Half of all thinking is spent here, so it is in one piece, with the tables in locals.
        """
        masks, codes, log, sums, worths = self._masks, self.codes, self.log, self.sums, self._worths
        spans, shapes, kinds, lowest = SPANS, SHAPES, KINDS, LOWEST
        x, y, side = point % 40 >> 1, point // 40, point & 1
        first, second = sums
        logged, warm, sharp = self.logged, self.warm_count, self.sharp_count
        for owner in range(2):
            other = point - side + owner
            log[logged] = other << 10 | codes[other]
            logged += 1
            sums[owner] -= worths[kinds[codes[other]]]
            codes[other] = 0
        self.fours = 0
        for step, line, across, down in LINES:
            line += across * x + down * y + side
            at = y if step == 40 else x
            # Bit 8 is the stone's cell. 528 lets a span say on which sides it has walls.
            own, walls = masks[line] >> at, masks[line ^ 1] >> at
            masks[line] ^= 256 << at
            before = own | walls
            after = before | 256
            span = spans[walls >> 4 & 511]
            pattern = (before >> 4 | 528) & span
            if shapes[pattern] >= FOUR:
                self.fours += shapes[pattern] // FOUR
                self.block = point + (lowest[GAPS[pattern]] - 4) * step ^ 1
            cells = TOUCHED[pattern] if span else 0
            new_walls = walls
            for owner in range(2):
                if owner:  # For the other side, the stone is a wall.
                    span = spans[own >> 4 & 511]
                    if not walls >> 4 & span:
                        break
                    cells = TOUCHED[(before >> 4 | 528) & span]
                    walls, new_walls = own, own | 256
                start = (point ^ owner) - 4 * step
                total = 0
                while cells:
                    at = lowest[cells]
                    cells &= cells - 1
                    change = shapes[(after >> at | 528) & spans[new_walls >> at & 511]]
                    change -= shapes[(before >> at | 528) & spans[walls >> at & 511]]
                    if change:
                        other = start + at * step
                        code = codes[other]
                        codes[other] = code + change
                        log[logged] = other << 10 | code
                        logged += 1
                        was, kind = kinds[code], kinds[code + change]
                        total += worths[kind] - worths[was]
                        if kind >= WARM:
                            if was < WARM and kinds[codes[other ^ 1]] < WARM and warm < _MOST_WARM:
                                self.warm[warm] = other
                                warm += 1
                            if kind >= SHARP > was and sharp < MOST_SHARP:
                                self.sharp[sharp] = other
                                sharp += 1
                sums[side ^ owner] += total
        log[logged], log[logged + 1], log[logged + 2] = first, second, self.key
        log[logged + 3] = self.warm_count << 8 | self.sharp_count
        log[logged + 4] = self.logged << 10 | point
        self.work += 140 + 17 * (logged - self.logged)
        self.logged, self.warm_count, self.sharp_count = logged + 5, warm, sharp
        cube = (point + 99) ** 3  # Stands in for a table of random numbers.
        self.key ^= cube % 32749 << 15 | cube % 32719

    def undo(self) -> None:
        codes, log, logged = self.codes, self.log, self.logged - 5
        self.sums[0], self.sums[1], self.key = log[logged], log[logged + 1], log[logged + 2]
        self.warm_count, self.sharp_count = log[logged + 3] >> 8, log[logged + 3] & 255
        self.flip(log[logged + 4] & 1023)
        self.logged = log[logged + 4] >> 10
        self.work += 16 + 3 * (logged - self.logged)
        # Within one stone no point is logged twice, so the order does not matter.
        for at in range(self.logged, logged):
            entry = log[at]
            codes[entry >> 10] = entry & 1023
