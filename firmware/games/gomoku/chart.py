"""What a stone of either side would make on each empty cell, kept up to date stone by stone.

A point is a cell and a side: `(y * 20 + x) * 2 + side`, whatever the size of the board.
A pattern is what one side sees from an empty cell along one line, up to four cells each way and
no further than a wall, which is the edge or a stone of the other side.

CircuitPython allocates a tuple to assign three names at once, so the search never does that.
"""

from __future__ import annotations

from array import array

from firmware.data import folder_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows

# Shapes: what a stone makes along one line. A point's code is the sum of its four, up to 255.
SHUT_THREE, FOUR, FIVE = 8, 117, 235
# Kinds of code, weakest first. From WARM a point is worth trying; from SHARP it makes a four, from
# CHAIN with a three beside it; a FORK is two open threes, and the next kind a four and an open one.
WARM, SHARP, CHAIN, FORK, OPEN_FOUR = 4, 43, 51, 61, 63
# For each direction: the step between points, and the line through x, y as `a + b * x + c * y`.
_LINES = ((2, 0, 0, 2), (40, 40, 2, 0), (42, 118, 2, -2), (-38, 158, 2, 2))
# Further points fall into a list's spare place, which takes a board that no sensible game leads to.
_MOST_WARM, MOST_SHARP = 127, 47
STONE_LOG = 71  # The most that a stone adds to the log for `undo`.
_BIT = b"\0\0\1\x08\2\4\0\7\3\6\5"  # By a power of two, modulo 11: its exponent.
# A caller yields once `work` passes this, since one more stone may take 1,000 lines.
PAUSE = 250

# Written by dotcade.engines.gomoku_patterns. Cells along a line are nine bits, the centre bit 4.
with open(folder_of(__file__) + "/patterns.bin", "rb") as file:
    # By the walls: the mask that gives the pattern. It keeps the cells within reach and the nearest
    # walls, and uses bits 4 and 9 to say which sides have one. Hence `| 528` and `& 495` below.
    _SPANS = array("H", file.read(1024))
    _SHAPES = file.read(1024)  # By the pattern.
    KINDS = file.read(256)  # By the code.
    BEARINGS = file.read(484)  # By one cell minus another: 1 to 5 if a five can hold both.
del file


class Chart:
    """`sums` holds each side's total of `worths`, which has a number for each kind."""

    def __init__(self, worths: array[int], log: int) -> None:
        self._worths = worths
        self._size = 0
        self.codes = bytearray(800)
        # A range gives an array its length at once, with no second copy to break up the heap.
        self.log = array("i", range(log))
        # For each line and side, a bit for each stone, from bit 8 up. Off the board all are set.
        self._masks = array("i", range(236))
        # Points that are of these kinds at the root or have been since.
        self.warm = array("H", range(_MOST_WARM + 1))
        self.sharp = array("H", range(MOST_SHARP + 1))
        # By direction from the point last looked at. A sight is `empty cells << 10 | pattern`.
        self.shapes, self._sights = [0, 0, 0, 0], [0, 0, 0, 0]
        self.sums = [0, 0]
        self.logged = self.warm_count = self.sharp_count = self.key = 0
        self.work = 0  # About how many lines have run since `spent`.

    def spent(self) -> int:
        work, self.work = self.work + 6, 0
        return work

    def sync(self, position: Rows) -> Iterator[int]:
        """Make the position the root, by adding to the last root if no stone of that is gone."""
        masks, codes = self._masks, self.codes
        width, cells = position.width, position.cells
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
                    masks[point % 236] = 0x1FFFFFFF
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
        self.warm_count = self.sharp_count = self.key = 0
        for point in range(800):
            kind = KINDS[codes[point]]
            if kind >= WARM:
                if point & 1 == 0 or KINDS[codes[point - 1]] < WARM:
                    self.warm[self.warm_count] = point
                    self.warm_count += self.warm_count < _MOST_WARM
                if kind >= SHARP:
                    self.sharp[self.sharp_count] = point
                    self.sharp_count += self.sharp_count < MOST_SHARP
            if point & 63 == 0:
                yield 280

    def flip(self, point: int) -> None:
        """Add or remove a stone for `look` alone. The codes stay as they are."""
        masks = self._masks
        x, y = point % 40 >> 1, point // 40
        point &= 1
        masks[2 * y + point] ^= 256 << x
        masks[40 + 2 * x + point] ^= 256 << y
        masks[118 + 2 * (x - y) + point] ^= 256 << x
        masks[158 + 2 * (x + y) + point] ^= 256 << x

    def look(self, point: int) -> int:
        """Find the `shapes` of an empty point, and give their sum."""
        masks = self._masks
        x, y = point % 40 >> 1, point // 40
        for direction in range(4):
            step, line, across, down = _LINES[direction]
            line += across * x + down * y + (point & 1)
            at = y + 4 if step == 40 else x + 4
            walls = masks[line ^ 1] >> at
            span = _SPANS[walls & 511]
            pattern = (masks[line] >> at | walls | 528) & span
            self._sights[direction] = (span ^ pattern) << 10 | pattern
            self.shapes[direction] = _SHAPES[pattern]
        self.work += 42
        return sum(self.shapes)

    def follow(self, point: int, goal: int, points: array[int], count: int) -> int:
        """Add to `points` those that would then raise the point last looked at to FOUR or FIVE.

        Returns their new count.
        """
        least = FOUR if goal == FIVE else SHUT_THREE
        for direction in range(4):
            if least <= self.shapes[direction] < goal:
                sight = self._sights[direction]
                self.work += 30
                for at in range(9):
                    if sight >> at & 1024 and _SHAPES[sight & 1023 | 1 << at] >= goal:
                        points[count] = point + (at - 4) * _LINES[direction][0]
                        count += 1
        self.work += 16
        return count

    def place(self, point: int) -> None:
        """Half of all thinking is spent here, so it is in one piece, with the tables in locals."""
        masks, codes = self._masks, self.codes
        sums, worths = self.sums, self._worths
        spans, shapes = _SPANS, _SHAPES
        kinds, bit = KINDS, _BIT
        x, y = point % 40 >> 1, point // 40
        side, log = point & 1, self.log
        # Only a board strewn with threats overflows a sum's 30 bits.
        first, second = sums[0] & 0x3FFFFFFF, sums[1] & 0x3FFFFFFF
        counts, logged = self.warm_count << 8 | self.sharp_count, self.logged
        for owner in range(2):
            other = point - side + owner
            log[logged] = other << 8 | codes[other]
            logged += 1
            sums[owner] -= worths[kinds[codes[other]]]
            codes[other] = 0
        for step, line, across, down in _LINES:
            line += across * x + down * y + side
            at = y if step == 40 else x
            own, walls = masks[line] >> at, masks[line ^ 1] >> at  # The stone's cell is bit 8.
            masks[line] ^= 256 << at
            before = own | walls
            after, new_walls = before | 256, walls
            for owner in range(2):
                if owner:  # For the other side, the stone is a wall.
                    own, walls = walls, own
                    new_walls = walls | 256
                cells = spans[walls >> 4 & 511] & 495
                if not own >> 4 & cells:  # A lone stone makes a two within three cells.
                    if owner:
                        break
                    cells &= 238
                cells &= ~before >> 4
                start = (point ^ owner) - 4 * step
                total = 0
                while cells:
                    at = bit[(cells & -cells) % 11]
                    cells &= cells - 1
                    change = shapes[(after >> at | 528) & spans[new_walls >> at & 511]]
                    change -= shapes[(before >> at | 528) & spans[walls >> at & 511]]
                    if change:
                        other = start + at * step
                        code = codes[other]
                        log[logged] = other << 8 | code
                        logged += 1
                        was = kinds[code]
                        if code == 255 or code + change > 255:
                            code = min(self.look(other), 255)
                        else:
                            code += change
                        codes[other], kind = code, kinds[code]
                        total += worths[kind] - worths[was]
                        if kind >= WARM:
                            if was < WARM and kinds[codes[other ^ 1]] < WARM:
                                self.warm[self.warm_count] = other
                                self.warm_count += self.warm_count < _MOST_WARM
                            if kind >= SHARP > was:
                                self.sharp[self.sharp_count] = other
                                self.sharp_count += self.sharp_count < MOST_SHARP
                sums[side ^ owner] += total
        log[logged], log[logged + 1] = first, second
        log[logged + 2], log[logged + 3] = self.key, counts
        log[logged + 4] = self.logged << 10 | point
        self.work += 130 + 18 * (logged - self.logged)
        self.logged = logged + 5
        cube = (point + 99) ** 3  # Stands in for a table of random numbers.
        self.key ^= cube % 32749 << 15 | cube % 32719

    def undo(self) -> None:
        codes, log = self.codes, self.log
        logged = self.logged - 5
        self.sums[0], self.sums[1] = log[logged], log[logged + 1]
        self.key = log[logged + 2]
        self.warm_count, self.sharp_count = log[logged + 3] >> 8, log[logged + 3] & 255
        self.flip(log[logged + 4] & 1023)
        self.logged = log[logged + 4] >> 10
        self.work += 16 + 3 * (logged - self.logged)
        # Within one stone no point is logged twice, so the order does not matter.
        for at in range(self.logged, logged):
            entry = log[at]
            codes[entry >> 8] = entry & 255
