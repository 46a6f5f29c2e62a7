"""A position in the search for a forced win, with the scores that steer that search.

A line that only one side has entered weighs 1, 2, 4 or 8, for 0 to 3 stones. The weight of all
the attacker's lines is the potential. Erdos and Selfridge showed that a defender who is to move
can always block every line once the potential is below 16, the weight of a finished one.
"""

from __future__ import annotations

from firmware.games.four.geometry import BOARD, CELLS, INDEX, LINES, LINES_AT, SPANS

ATTACKER, DEFENDER = 0, 1
FINISHED = 16

# A cell's key packs, from the top: its worth to both sides, its weight to the attacker, its
# number. So the largest key names the most promising cell, and no two keys are equal.
CELL_BITS = 5
CELL_MASK = 31
WEIGHT_MASK = 127 << CELL_BITS
WORTH_SHIFT = 12
_TAKEN = 1 << 24

# A line's state: 0 empty, 1 to 3 the attacker's stones, 4 to 6 the defender's, 7 dead.
_TWO, _THREE, _DEFENDED, _DEAD = 2, 3, 3, 7
_WEIGHTS = (1, 2, 4, 8, 0, 0, 0, 0), (1, 0, 0, 0, 2, 4, 8, 0)
_KEYS = [(3 * a + 2 * d << WORTH_SHIFT) + (a << CELL_BITS) for a, d in zip(*_WEIGHTS)]
_AFTER_STONE = (1, 2, 3, 7, 7, 7, 7, 7), (4, 7, 7, 7, 5, 6, 7, 7)
_STONES = (0, 1, 2, 3, 1, 2, 3, 0)


class _Slices:
    def __getitem__(self, whole: slice) -> slice:
        return whole


_WHOLE = _Slices()[:]  # A board would allocate this afresh for every `[:]`.


class Node:
    """Nothing here allocates, as even `a, b = c, d` would on a board."""

    def __init__(self) -> None:
        self.keys = [0] * CELLS
        self.states = bytearray(len(LINES))
        self.free = 0
        self.potential = 0
        self.twos = 0  # The lines with two stones and two gaps, a bit for each.
        self.side = ATTACKER
        self.forcing = 0  # The moves that make three.
        self.untried = 0

    def clear(self, attacker: int, defender: int) -> None:
        """Start a position, for `add_line` to fill. Dead cells are in both sets."""
        free = self.free = BOARD & ~(attacker | defender)
        self.potential = self.twos = 0
        for cell in range(CELLS):
            self.keys[cell] = cell if free >> cell & 1 else cell - _TAKEN

    def add_line(self, line: int, attacker: int, defender: int) -> None:
        state = 0
        for cell in LINES[line]:
            if attacker >> cell & 1:
                state = _AFTER_STONE[ATTACKER][state]
            if defender >> cell & 1:
                state = _AFTER_STONE[DEFENDER][state]
        self.states[line] = state
        self.potential += _WEIGHTS[ATTACKER][state]
        self.twos |= (_STONES[state] == _TWO) << line
        for cell in LINES[line]:
            self.keys[cell] += _KEYS[state]

    def completions(self, side: int) -> int:
        """The cells where this side would make four."""
        cells = 0
        three = _THREE + _DEFENDED * side
        for line in range(len(LINES)):
            if self.states[line] == three:
                cells |= SPANS[line]
        return cells & self.free

    def copy(self, other: Node) -> None:
        self.keys[_WHOLE] = other.keys
        self.states[_WHOLE] = other.states
        self.free = other.free
        self.potential = other.potential
        self.twos = other.twos
        self.side = other.side

    def play(self, cell: int) -> int:
        """Place a stone, and return the cells where it threatens to make four."""
        keys = self.keys
        states = self.states
        twos = self.twos
        after = _AFTER_STONE[self.side]
        weights = _WEIGHTS[ATTACKER]
        threats = 0
        for line in LINES_AT[cell]:
            old = states[line]
            if old != _DEAD:
                new = states[line] = after[old]
                change = _KEYS[new] - _KEYS[old]
                a, b, c, d = LINES[line]  # Unrolled, as the search spends most of its time here.
                keys[a] += change
                keys[b] += change
                keys[c] += change
                keys[d] += change
                self.potential += weights[new] - weights[old]
                if _STONES[new] == _TWO or _STONES[old] == _TWO:
                    twos ^= 1 << line
                    if _STONES[new] == _THREE:
                        threats |= SPANS[line]
        keys[cell] -= _TAKEN
        self.free ^= 1 << cell
        self.twos = twos
        self.side ^= 1
        return threats & self.free

    def find_moves(self) -> int:
        """Set `forcing` and `untried`, and return the moves that make two threats at once."""
        free = self.free
        own_two = _TWO + _DEFENDED * self.side
        own = theirs = own_forks = their_forks = previous = 0
        lines = self.twos
        while lines:
            line = INDEX[(lines & -lines) % 37]
            lines &= lines - 1
            gaps = SPANS[line] & free
            if gaps == previous:  # X.X.X is two lines, but one stone blocks both.
                continue
            previous = gaps
            if self.states[line] == own_two:
                own_forks |= own & gaps
                own |= gaps
            else:
                their_forks |= theirs & gaps
                theirs |= gaps
        self.forcing = own
        self.untried = free
        if their_forks and not own_forks:
            # Only a stone in the lines of their fork, or a threat, can delay it.
            self.untried = own
            for line in LINES_AT[INDEX[(their_forks & -their_forks) % 37]]:
                if self.twos >> line & 1:
                    self.untried |= SPANS[line] & free
        return own_forks

    def take_best(self, cells: int) -> int:
        """The most promising of these untried cells, which now counts as tried."""
        keys = self.keys
        best = max(keys) if cells == self.free else -1
        if best < 0:
            while cells:
                key = keys[INDEX[(cells & -cells) % 37]]
                cells &= cells - 1
                if key > best:
                    best = key
        self.untried ^= 1 << (best & CELL_MASK)
        return best & CELL_MASK
