"""The board's lines and symmetries. A set of cells is an integer with one bit for each."""

from __future__ import annotations

from firmware.games.four.rules import SIZE
from firmware.games.rows import DIRECTIONS

CELLS = SIZE * SIZE
BOARD = (1 << CELLS) - 1
SYMMETRIES = 8


def _lines() -> list[bytes]:
    """The cells of each line of four. Two lines that overlap in three cells are neighbours."""
    lines = []
    for dx, dy in DIRECTIONS:
        step = dy * SIZE + dx
        for cell in range(CELLS):
            x, y = cell % SIZE, cell // SIZE
            if not (0 <= x - dx < SIZE and 0 <= y - dy < SIZE):
                for shift in (0, 1):
                    if x + (shift + 3) * dx < SIZE and 0 <= y + (shift + 3) * dy < SIZE:
                        first = cell + shift * step
                        lines.append(bytes(range(first, first + 4 * step, step)))
    return lines


def _images() -> list[bytearray]:
    """Where each symmetry takes each cell: four quarter turns, then their mirror images."""
    images = [bytearray(range(CELLS))]
    for at in range(SYMMETRIES - 1):
        if at == 3:
            image = [cell % SIZE * SIZE + cell // SIZE for cell in images[at]]
        else:
            image = [cell % SIZE * SIZE + SIZE - 1 - cell // SIZE for cell in images[at]]
        images.append(bytearray(image))
    return images


def _lines_at() -> list[bytes]:
    through = [b""] * CELLS
    for number, line in enumerate(LINES):
        for cell in line:
            through[cell] += bytes((number,))
    return through


LINES = _lines()
SPANS = [1 << a | 1 << b | 1 << c | 1 << d for a, b, c, d in LINES]
LINES_AT = _lines_at()
IMAGES = _images()

# Powers of two leave different remainders modulo 37, so INDEX[bit % 37] is the bit's number.
INDEX = bytearray(37)
for _number in range(len(LINES)):
    INDEX[(1 << _number) % 37] = _number


def turned(cells: int, symmetry: int) -> int:
    image = IMAGES[symmetry]
    result = 0
    while cells:
        result |= 1 << image[INDEX[(cells & -cells) % 37]]
        cells &= cells - 1
    return result


def dead_cells(own: int, theirs: int) -> int:
    """The cells that no longer matter, since each of their lines holds both colours."""
    dead = BOARD
    for span in SPANS:
        if not (span & own and span & theirs):
            dead &= ~span
    return dead
