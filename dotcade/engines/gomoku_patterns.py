"""Writes the gomoku opponent's pattern tables: python -m dotcade.engines.gomoku_patterns

firmware/games/gomoku/chart.py reads them and says what each holds. A line is seen from one empty
cell, the centre, as nine bits. Importing the chart needs the file, so nothing is taken from it.
"""

import struct
from collections.abc import Iterator
from itertools import combinations_with_replacement, pairwise, product
from pathlib import Path

from firmware.games import gomoku

PATH = Path(gomoku.__file__).with_name("patterns.bin")
CENTRE = 1 << 4
# A pattern never has a stone on the centre, so that bit is free to say that a wall is below it.
WALL_BELOW, WALL_ABOVE = CENTRE, 1 << 9

# What a stone would make along one line. The sum for four lines tells the threats apart.
WEAK_TWO, TWO, SHUT_THREE, THREE, FOUR, OPEN_FOUR, FIVE = 1, 3, 8, 29, 117, 234, 235
FORBIDDEN = 28


def patterns() -> Iterator[tuple[int, int, int]]:
    """Each (stones, room below, room above) that has space for a five."""
    for below, above in product(range(5), repeat=2):
        if below + above >= 4:
            for stones in range(512):
                if not stones & ~reach(below, above):
                    yield stones, below, above


def reach(below: int, above: int) -> int:
    return (1 << 5 + above) - (1 << 4 - below) - CENTRE


def walls(below: int, above: int) -> int:
    """The bits that a pattern's number has besides its stones."""
    low = WALL_BELOW | 1 << 3 - below if below < 4 else 0
    return low | (WALL_ABOVE | 1 << 5 + above if above < 4 else 0)


def room(blocked: int) -> tuple[int, int]:
    below = next((steps for steps in range(4) if blocked >> 3 - steps & 1), 4)
    return below, next((steps for steps in range(4) if blocked >> 5 + steps & 1), 4)


def shape(stones: int, below: int, above: int) -> int:
    """What a stone on the centre makes."""
    stones |= CENTRE
    windows = [31 << start for start in range(4 - below, above + 1)]
    most = max((stones & window).bit_count() for window in windows)
    if most == 5:
        return FIVE
    if most == 4:
        gaps = {window & ~stones for window in windows if (stones & window).bit_count() == 4}
        return OPEN_FOUR if len(gaps) > 1 else FOUR
    # The ways to choose six cells with free ends and all the stones between them.
    opened = sum((stones & a & b).bit_count() == most for a, b in pairwise(windows))
    if most == 3:
        return THREE if opened else SHUT_THREE
    return (0, WEAK_TWO, TWO, TWO)[opened] if most == 2 else 0


def kinds() -> list[tuple[int, ...]]:
    """The shapes that stand for each kind of cell, weakest kind first."""
    small = {
        sum(shapes): shapes
        for count in (4, 3, 2, 1)
        for shapes in combinations_with_replacement((WEAK_TWO, TWO, SHUT_THREE), count)
    }
    singles = [(), (WEAK_TWO,), (TWO,), (SHUT_THREE,)]
    several = [small[total] for total in sorted(small) if len(small[total]) > 1 and total < THREE]
    beside = [(), *(small[total] for total in sorted(small) if len(small[total]) < 4)]
    return [
        *singles,
        *several,
        *((THREE, *others) for others in beside),
        *((FOUR, *others) for others in beside),
        (THREE, THREE),
        (FOUR, THREE),
        (OPEN_FOUR,),
    ]


def kind_table() -> bytes:
    """The kind for each code. Two fours, or a five, count as an open four."""
    by_sum = {sum(shapes): kind for kind, shapes in enumerate(kinds())} | {FORBIDDEN: 0}
    return bytes(by_sum[max(known for known in by_sum if known <= total)] for total in range(256))


def bearing_table() -> bytes:
    """For the difference of two cells: 0 if they are far apart, 1 to 5 for 0 to 4 steps along a
    line, 6 to 8 for 2 to 4 steps off any line. A negative difference reads it from the end.
    """
    table = bytearray(400 + 84)
    for across, down in product(range(-4, 5), repeat=2):
        steps = max(abs(across), abs(down))
        in_line = abs(across) == abs(down) or not across * down
        table[down * 20 + across] = steps + (1 if in_line else 4)
    return bytes(table)


def rival_table() -> bytes:
    """For each kind, the set of worths that it gives the other side's point on the same cell."""
    return bytes(128 if sum(kind) >= THREE else 64 * (len(kind) > 1) for kind in kinds())


def tables() -> bytes:
    spans = []
    for blocked in range(512):
        below, above = room(blocked)
        spans.append(reach(below, above) | walls(below, above) if below + above >= 4 else 0)
    shapes = bytearray(1024)
    for stones, below, above in patterns():
        shapes[stones | walls(below, above)] = shape(stones, below, above)
    return struct.pack("<512H", *spans) + shapes + kind_table() + bearing_table() + rival_table()


if __name__ == "__main__":
    PATH.write_bytes(tables())
