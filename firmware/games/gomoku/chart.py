"""What a stone of either side would make on each empty cell, kept up to date stone by stone.

A point is a cell and a side: `(y * 20 + x) * 2 + side`, whatever the size of the board.
A pattern is what one side sees from an empty cell along one line, up to four cells each way and
no further than a wall, which is the edge or a stone of the other side.

CircuitPython allocates a tuple to assign three names at once, so the search never does that.
"""

from __future__ import annotations

from array import array

from firmware.data import folder_of
from firmware.games.gomoku.tables import CODES, MASKS, OFFSETS, PATTERNS, POINTS, SPANS
from firmware.memory.heap import table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows

ROW = 40  # The points in one.
# Much is kept as `number << POINT_BITS | point`, which sorts by the number.
POINT_BITS, POINT_MASK = 10, 1023
# Shapes: what a stone makes along one line. A point's code is the sum of its four, if that fits.
SHUT_THREE, THREE, FOUR, FIVE = 8, 29, 117, 235
FORBIDDEN = 28  # A code that no shapes add up to, for a point that renju forbids.
CODE_BITS, FULL_CODE = 8, 255
# Kinds of code, weakest first. From WARM a point is worth trying; from 25 it makes an open three;
# from SHARP a four, and from CHAIN with a three beside it. A FORK is two open threes, and the next
# kind a four and an open one.
WARM, SHARP, CHAIN, FORK, OPEN_FOUR = 4, 43, 51, 61, 63

# A side's stones on a line are a mask, with eight bits to spare before the line's first cell.
FIRST_CELL, _OFF_BOARD = 1 << 8, (1 << 29) - 1
# Where the masks of the columns and of both kinds of diagonal lie, after those of the rows.
_COLUMNS, _FALLING, _RISING = 40, 118, 158
# For each direction: the step between points, and the mask through x, y as `a + b * x + c * y`.
LINES = (
    (2, 0, 0, 2),
    (ROW, _COLUMNS, 2, 0),
    (ROW + 2, _FALLING, 2, -2),
    (2 - ROW, _RISING, 2, 2),
)
# A pattern has a bit for each of nine cells. The centre is always empty, so its bit and a tenth
# are free to say that a wall ends the view below and above.
_NINE_CELLS, _WALL_FLAGS = 0b0111111111, 0b1000010000
_WITHIN_FOUR, _WITHIN_THREE = 0b111101111, 0b011101110  # Steps from the centre.
PATTERN_BITS, _PATTERN_MASK = 10, 1023
_PLACES = (0, 1, 2, 3, 5, 6, 7, 8)  # Of the cells round the centre.

# Further points fall into a list's spare place, which takes a board that no sensible game leads to.
_MOST_WARM, MOST_SHARP = 127, 47
_SMALL_INTEGER = (1 << 30) - 1  # A board allocates any that is larger.
STONE_LOG, _HEAD = 71, 4  # The most that a stone adds to the log, and how much comes before codes.
# A caller yields once `work` passes this, since one more stone may take 1,000 lines.
PAUSE = 250

_TABLES = folder_of(__file__) + "/patterns.bin"  # Written by dotcade.engines.gomoku_patterns.
_CHARTS_OWN = 2048  # Bytes at its start, which a chart reads when a board has made room for them.
KINDS: bytearray = table("B", CODES)  # By the code.
# By one cell minus another: 1 to 5 if a five can hold both.
BEARINGS: bytearray = table("B", OFFSETS)
with open(_TABLES, "rb") as _file:
    _file.seek(_CHARTS_OWN)
    _file.readinto(KINDS)
    _file.readinto(BEARINGS)
    RIVALS = _file.read(64)  # By a point's kind: where the worths of the cell's other point start.
del _file


class Chart:
    """`sums` holds each side's total of `worths`, which has a number for each kind of point.

    A cell that the other side wants too is worth something else. So `worths` holds two further sets
    of 64, for when the other side's kind is warm, and for when it makes an open three or more.
    """

    exact = 0  # As in Rows. If it is set, the caller must `settle` each stone that it places.

    def __init__(self, worths: array[int], log: int) -> None:
        self.log = table("i", log)
        # By the walls: what to keep of the cells and _WALL_FLAGS, to be left with the pattern.
        self._spans = table("H", SPANS)
        self._made = table("B", PATTERNS)  # By the pattern: the shape.
        self._masks = table("i", MASKS)  # Off the board, both sides have stones.
        self.codes = table("B", POINTS)
        with open(_TABLES, "rb") as file:
            file.readinto(self._spans)
            file.readinto(self._made)
        self._worths = worths
        self._tables = self._spans, self._made, self.codes, KINDS, worths, RIVALS, self.log
        self._size = 0
        # Points that are of these kinds at the root or have been since.
        self.warm = array("H", range(_MOST_WARM + 1))
        self.sharp = array("H", range(MOST_SHARP + 1))
        # By direction from the point last looked at. A sight is a pattern, with its empty cells.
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
                for point in range(POINTS):
                    codes[point] = 0
                    masks[point % MASKS] = _OFF_BOARD
                    if point % 256 == 0:
                        yield 800
                for point in range(POINTS):
                    if point % ROW < 2 * width and point // ROW < position.height:
                        self.flip(point)
                    if point % 64 == 0:
                        yield 900
                self._size = size
            x, y = at % width, at // width
            stone = (masks[2 * y] >> x & FIRST_CELL) // FIRST_CELL
            stone += (masks[2 * y + 1] >> x & FIRST_CELL) // FIRST_CELL * 2
            if stone != cells[at]:
                if stone:
                    self._size = 0
                    continue
                self.place(ROW * y + 2 * x + cells[at] - 1)
                self.logged = 0
            at += 1
            self.work += 8
            if self.work > PAUSE:
                yield self.spent()
        self.warm_count = self.sharp_count = self.key = 0
        for point in range(POINTS):
            kind = KINDS[codes[point]]
            if kind >= WARM:
                if point & 1 == 0 or KINDS[codes[point - 1]] < WARM:
                    self.warm[self.warm_count] = point
                    self.warm_count += self.warm_count < _MOST_WARM
                if kind >= SHARP:
                    self.sharp[self.sharp_count] = point
                    self.sharp_count += self.sharp_count < MOST_SHARP
            if point % 64 == 0:
                yield 280

    def flip(self, point: int) -> None:
        """Add or remove a stone for `look` alone. The codes stay as they are."""
        masks = self._masks
        x, y = point % ROW >> 1, point // ROW
        point &= 1
        masks[2 * y + point] ^= FIRST_CELL << x
        masks[_COLUMNS + 2 * x + point] ^= FIRST_CELL << y
        masks[_FALLING + 2 * (x - y) + point] ^= FIRST_CELL << x
        masks[_RISING + 2 * (x + y) + point] ^= FIRST_CELL << x

    def look(self, point: int) -> int:
        """Find the `shapes` of an empty point, and give their sum."""
        masks = self._masks
        x, y = point % ROW >> 1, point // ROW
        for direction in range(4):
            step, line, across, down = LINES[direction]
            line += across * x + down * y + (point & 1)
            at = y + 4 if step == ROW else x + 4
            walls = masks[line ^ 1] >> at
            span = self._spans[walls & _NINE_CELLS]
            pattern = (masks[line] >> at | walls | _WALL_FLAGS) & span
            self._sights[direction] = (span ^ pattern) << PATTERN_BITS | pattern
            self.shapes[direction] = self._made[pattern]
        self.work += 42
        return sum(self.shapes)

    def room(self, point: int) -> int:
        """The number of lines through an empty point on which its side could still make five."""
        Chart.look(self, point)
        return 4 - self._sights.count(0)

    def settle(self, stone: int, left: int) -> int:
        """Correct some of the first `left` sharp points for a new stone. Give how many are left."""
        raise NotImplementedError

    def follow(self, point: int, goal: int, points: array[int], count: int) -> int:
        """Add to `points` those that would then raise the point last looked at to FOUR or FIVE.

        Returns their new count.
        """
        least = FOUR if goal == FIVE else SHUT_THREE
        for direction in range(4):
            if least <= self.shapes[direction] < goal:
                sight = self._sights[direction]
                empty, pattern = sight >> PATTERN_BITS, sight & _PATTERN_MASK
                self.work += 30
                for at in range(9):
                    if empty >> at & 1 and self._made[pattern | 1 << at] >= goal:
                        points[count] = point + (at - 4) * LINES[direction][0]
                        count += 1
        self.work += 16
        return count

    def place(self, point: int) -> None:
        """Half of all thinking is spent here and in `_regrade`, so they keep tables in locals."""
        masks, codes = self._masks, self.codes
        log, began = self.log, self.logged
        x, y = point % ROW >> 1, point // ROW
        side = point & 1
        # A stone's part of the log: the sums, the key, the counts, old codes, and then the stone.
        log[began + 2] = self.key
        log[began + 3] = self.warm_count << POINT_BITS | self.sharp_count
        for owner in range(2):
            # Only a board strewn with threats overflows a sum's 30 bits.
            log[began + owner] = self.sums[owner] & _SMALL_INTEGER
            at = point - side + owner
            log[began + _HEAD + owner] = at << CODE_BITS | codes[at]
            self.sums[owner] -= self._worths[RIVALS[KINDS[codes[at ^ 1]]] + KINDS[codes[at]]]
        codes[point] = codes[point ^ 1] = 0
        self.logged = began + _HEAD + 2
        for step, line, across, down in LINES:
            line += across * x + down * y + side
            at = y if step == ROW else x
            own, walls = masks[line] >> at, masks[line ^ 1] >> at  # The stone's is FIRST_CELL.
            masks[line] ^= FIRST_CELL << at
            before = own | walls
            at = self._spans[walls >> 4 & _NINE_CELLS]
            # A lone stone makes a two within three cells.
            at &= _WITHIN_FOUR if own >> 4 & at & _WITHIN_FOUR else _WITHIN_THREE
            self._regrade(at, point - 4 * step, step, before, walls, 0)
            at = self._spans[own >> 4 & _NINE_CELLS] & _WITHIN_FOUR
            if walls >> 4 & at:  # The stone is a new wall to the other side.
                self._regrade(at, (point ^ 1) - 4 * step, step, before, own, own | FIRST_CELL)
        log[self.logged] = began << POINT_BITS | point
        self.work += 50 + 20 * (self.logged - began)
        self.logged += 1
        at = (point + 99) ** 3  # Stands in for a table of random numbers.
        self.key ^= at % 32749 << 15 | at % 32719

    def _regrade(
        self, cells: int, start: int, step: int, before: int, walls: int, blocked: int
    ) -> None:
        """Change the codes of one side's `cells`, of nine from `start`, for a stone at the centre.

        `before` has both sides' earlier stones. If the new one is a wall, `blocked` has all walls.
        """
        # A board reaches the first 16 locals soonest, so the busiest are named first.
        total = at = code = change = point = was = kind = 0
        spans, shapes, codes, kinds, worths, rivals, log = self._tables
        logged = self.logged
        cells &= ~before >> 4
        for at in _PLACES:
            if not cells >> at & 1:
                continue
            code = (before >> at | _WALL_FLAGS) & spans[walls >> at & _NINE_CELLS]
            if not blocked:
                change = shapes[code | FIRST_CELL >> at] - shapes[code]
            elif change := shapes[code]:
                code = (before | blocked) >> at | _WALL_FLAGS
                change = shapes[code & spans[blocked >> at & _NINE_CELLS]] - change
            if not change:
                continue
            point = start + at * step
            was = codes[point]
            log[logged] = point << CODE_BITS | was
            logged += 1
            code = was + change
            if code >> CODE_BITS or was == FULL_CODE:
                code = min(Chart.look(self, point), FULL_CODE)
            codes[point] = code
            was, kind = kinds[was], kinds[code]
            if theirs := codes[point ^ 1]:
                theirs = kinds[theirs]
                code = rivals[theirs]
                total += worths[code + kind] - worths[code + was]
                if (code := rivals[kind]) != (change := rivals[was]):
                    self.sums[~start & 1] += worths[code + theirs] - worths[change + theirs]
            else:
                total += worths[kind] - worths[was]
            if kind >= WARM:
                if was < WARM > theirs:
                    self.warm[self.warm_count] = point
                    self.warm_count += self.warm_count < _MOST_WARM
                if kind >= SHARP > was:
                    self.sharp[self.sharp_count] = point
                    self.sharp_count += self.sharp_count < MOST_SHARP
        self.sums[start & 1] += total
        self.logged = logged

    def undo(self) -> None:
        codes, log = self.codes, self.log
        end = self.logged - 1
        began = self.logged = log[end] >> POINT_BITS
        self.sums[0], self.sums[1] = log[began], log[began + 1]
        self.key = log[began + 2]
        self.warm_count = log[began + 3] >> POINT_BITS
        self.sharp_count = log[began + 3] & POINT_MASK
        self.flip(log[end] & POINT_MASK)
        self.work += 4 + 3 * (end - began)
        # Within one stone no point is logged twice, so the order does not matter.
        for at in range(began + _HEAD, end):
            entry = log[at]
            codes[entry >> CODE_BITS] = entry & FULL_CODE
