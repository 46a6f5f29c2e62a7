"""Four-in-a-row positions in the opponent's standard form, for its book and its proof."""

from collections.abc import Iterator
from functools import cache

from firmware.games.four.geometry import BOARD, CELLS, SYMMETRIES, dead_cells, turned
from firmware.games.four.rules import SIZE

# The stones of the side to move, then the other side's. Dead cells are in both.
Position = tuple[int, int]
EMPTY_BOARD = (0, 0)
_LOW_HALF = (1 << CELLS // 2) - 1


def each_cell(cells: int) -> Iterator[int]:
    """The sets of one cell that make up this set."""
    while cells:
        yield cells & -cells
        cells &= cells - 1


def free_cells(position: Position) -> int:
    return BOARD & ~(position[0] | position[1])


def after(position: Position, stone: int) -> Position:
    """The standard form once the side to move has added this stone."""
    own, theirs = position[1], position[0] | stone
    dead = dead_cells(own, theirs)
    return min(zip(_images(own | dead), _images(theirs | dead), strict=True))


def _images(cells: int) -> Iterator[int]:
    return map(int.__or__, _half_images(cells & _LOW_HALF), _half_images(cells & ~_LOW_HALF))


@cache
def _half_images(cells: int) -> list[int]:
    return [turned(cells, symmetry) for symmetry in range(SYMMETRIES)]


def picture(position: Position) -> str:
    """X is to move, and # is a dead cell."""
    own, theirs = position
    marks = [".XO#"[(own >> cell & 1) + 2 * (theirs >> cell & 1)] for cell in range(CELLS)]
    return "\n".join("".join(marks[row : row + SIZE]) for row in range(0, CELLS, SIZE))
