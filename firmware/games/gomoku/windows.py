"""A board that counts the stones in every window: five cells in a line. It is the prover's.

The opponent's chart may overrate a point, and its lists may overflow. Nothing here is approximate.
"""

from __future__ import annotations

from firmware.games.rows import X
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.games.rows import Rows

# A window's count is the sum of its stones' units. Any bit but a side's own shuts that side out.
_UNITS, _SHUT, _OFF_BOARD = (1, 8), (0b11111000, 0b11000111), 128
CELL_BITS, CELL_MASK = 9, 511  # A window is `direction << CELL_BITS | its first cell`.
_LENGTH_BITS, _LENGTH_MASK = 12, 4095


class Windows:
    """By side, `twos` and `threes` list the windows that have held so many of its stones alone.

    Those that have changed since stay listed, until the stone that listed them is lifted.
    """

    def __init__(self, position: Rows) -> None:
        width = self.width = position.width
        self.cells = bytearray(len(position.cells))
        self._exact = position.exact
        self.renju: Any = load("firmware.games.gomoku.renju", GAME) if position.exact == X else None
        # A window that starts before the first cell is counted in one that ends after the last.
        self._lines = [
            (bytearray(len(self.cells)), tuple(range(0, 5 * step, step)), direction << CELL_BITS)
            for direction, step in enumerate((1, width, width + 1, width - 1))
        ]
        self._edged = False  # Whether the windows that leave the board have been marked.
        self.twos: list[list[int]] = [[], []]
        self.threes: list[list[int]] = [[], []]
        self.fives: list[list[int]] = [[], []]  # The cells that win at once, as of `sync`.
        self.played: list[int] = []  # Since `sync`.
        self._lengths: list[int] = []  # Of its side's two lists, before each of those stones.
        self.five = -1  # Where the last stone threatens to win.
        self.key = self.slot = 0  # Two hashes of the stones.
        self.delicate = False  # Set when a verdict of `forbidden` could hang on a distant stone.
        self.work = 0  # About how many lines have run.

    def sync(self, position: Rows) -> Iterator[int]:
        """Take another position of the same game."""
        cells = self.cells
        if not self._edged:
            yield from self._mark_edges()
        while self.played:
            self.lift()
            yield 60
        for cell in range(len(cells)):
            if cells[cell] != position.cells[cell]:
                if cells[cell]:
                    self._count(cell, -1)
                cells[cell] = position.cells[cell]
                if cells[cell]:
                    self._count(cell, 1)
                yield 120
        yield 2 * len(cells)
        self.twos, self.threes, self.fives = [[], []], [[], []], [[], []]
        for counts, _, direction in self._lines:
            for start in range(len(cells)):
                if 1 < counts[start] < _OFF_BOARD:
                    side = int(counts[start] >= _UNITS[1])
                    stones = 0 if counts[start] & _SHUT[side] else counts[start] // _UNITS[side]
                    if stones == 4:
                        self.gaps(direction | start, side, 4, self.fives[side])
                    elif stones > 1:
                        (self.twos if stones == 2 else self.threes)[side].append(direction | start)
            yield 3 * len(cells)

    def _mark_edges(self) -> Iterator[int]:
        width, size = self.width, len(self.cells)
        for direction, across in enumerate((4, 0, 4, -4)):
            counts, offsets, _ = self._lines[direction]
            for start in range(size):
                if start + offsets[4] >= size or not 0 <= start % width + across < width:
                    counts[start] = _OFF_BOARD
            yield 3 * size
        self._edged = True

    def _count(self, cell: int, sign: int) -> None:
        unit = sign * _UNITS[self.cells[cell] - 1]
        for counts, offsets, _ in self._lines:
            for offset in offsets:
                counts[cell - offset] += unit
        self._hash(cell)

    def _hash(self, cell: int) -> None:
        cube = (2 * cell + self.cells[cell] + 99) ** 3  # Stands in for a table of random numbers.
        self.key ^= cube % 32749 << 15 | cube % 32719
        self.slot ^= cube % 32707

    def place(self, cell: int, side: int) -> int:
        """Gives the number of new cells on which its side would make five: 0, 1, or 2 for more."""
        twos, threes = self.twos[side], self.threes[side]
        unit, shut = _UNITS[side], _SHUT[side]
        self.cells[cell] = side + 1
        self.played.append(cell)
        self._lengths.append(len(twos) << _LENGTH_BITS | len(threes))
        self._hash(cell)
        made = 0
        for counts, offsets, direction in self._lines:
            for offset in offsets:
                count = counts[cell - offset]
                counts[cell - offset] = count + unit
                if count and not count & shut:
                    window = direction | cell - offset
                    if count == unit:
                        twos.append(window)
                    elif count == 2 * unit:
                        threes.append(window)
                    elif self.gaps(window, side, 4, threes):  # Borrowed, to make no garbage.
                        five = threes.pop()
                        made = 2 if made and five != self.five else made or 1
                        self.five = five
        self.work += 150
        return made

    def lift(self) -> None:
        """Take back the last stone."""
        cell, lengths = self.played.pop(), self._lengths.pop()
        side = self.cells[cell] - 1
        self._count(cell, -1)
        self.cells[cell] = 0
        twos, threes = self.twos[side], self.threes[side]
        while len(twos) > lengths >> _LENGTH_BITS:
            twos.pop()
        while len(threes) > lengths & _LENGTH_MASK:
            threes.pop()
        self.work += 100

    def gaps(self, window: int, side: int, stones: int, found: list[int]) -> bool:
        """Add a window's empty cells to `found`, if it has so many stones and could still win."""
        counts, offsets, _ = self._lines[window >> CELL_BITS]
        cells, start = self.cells, window & CELL_MASK
        self.work += 7
        if counts[start] != stones * _UNITS[side]:
            return False
        if self._exact & side + 1:
            step = offsets[1]
            self.work += 5
            if counts[start - step] < _OFF_BOARD and cells[start - step] == side + 1:
                return False
            if counts[start + step] < _OFF_BOARD and cells[start + 5 * step] == side + 1:
                return False
        for offset in offsets:
            if not cells[start + offset]:
                found.append(start + offset)
        self.work += 14
        return True

    def promise(self, cell: int, side: int) -> int:
        """The number of windows in which a stone on this empty cell would join just one other."""
        unit, total = _UNITS[side], 0
        for counts, offsets, _ in self._lines:
            for offset in offsets:
                total += counts[cell - offset] == unit
        self.work += 50
        return total

    def forbidden(self, cell: int, side: int) -> bool:
        """As the rules have it. They are slow, and are asked only where lines meet."""
        if side or not self.renju:
            return False
        threes = fours = 0
        for counts, offsets, _ in self._lines:
            most = 0
            for offset in offsets:
                count = counts[cell - offset]
                if most <= count < 5:
                    most = count
                if 2 < count < 5:
                    fours += count - 2
            threes += most == 2
        self.work += 90
        if threes < 2 > fours:
            return False
        self.work += 450
        foul = bool(self.renju.foul(self, cell))
        self.delicate |= threes > 1 and not foul  # Another stone could make a false three real.
        return foul
