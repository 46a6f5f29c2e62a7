"""What a stone makes along one line when six or more in a row are no five.

A line is two masks of eleven cells: the side's `own` stones, with the new one at CENTRE, and the
`empty` cells. A five and both of its neighbours always lie within them.
"""

from __future__ import annotations

REACH = 5
CENTRE = 1 << REACH
_FOUR_CELLS, _FIVE_CELLS = 0b1111, 0b11111
_ROUND_FOUR, _ROUND_FIVE = 0b100001, 0b1000001  # The cell before such a row, and the one after.


def run_length(own: int) -> int:
    """Of the unbroken row through the centre."""
    low = high = CENTRE
    length = 1
    while own & low >> 1:
        low, length = low >> 1, length + 1
    while own & high << 1:
        high, length = high << 1, length + 1
    return length


def five_gaps(own: int, empty: int) -> int:
    """The cells on which one more stone makes exactly five."""
    gaps = 0
    for start in range(1, REACH + 1):
        gap = _FIVE_CELLS << start & ~own
        if gap & empty and not gap & gap - 1 and not own & _ROUND_FIVE << start - 1:
            gaps |= gap
    return gaps


def fours_in(gaps: int) -> int:
    """How many fours have these gaps. A straight four has two, and is still one four."""
    first = gaps & -gaps
    return 2 if first != gaps != first * _ROUND_FOUR else int(gaps > 0)


def straight_gaps(own: int, empty: int) -> int:
    """The cells on which one more stone makes a straight four: one with a five at either end."""
    gaps = 0
    for start in range(2, REACH + 1):
        gap, ends = _FOUR_CELLS << start & ~own, _ROUND_FOUR << start - 1
        if gap & empty and not gap & gap - 1 and empty & ends == ends:  # noqa: SIM102
            if not own & (1 << start - 2 | 1 << start + 5):
                gaps |= gap
    return gaps
