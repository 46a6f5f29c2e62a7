"""Marks for a cell of any size. Each gives columns of bits, as `stamp` takes them."""

from __future__ import annotations


def block(size: int) -> list[int]:
    return [(1 << size) - 1] * size


def dot(size: int) -> list[int]:
    if size == 2:
        return [1, 0]
    margin = size // 3
    return _inset(block(size - 2 * margin), margin)


def cross(size: int) -> list[int]:
    if size > 6:
        return _inset(_diagonals(size - 2), 1)
    return _diagonals(size)


def ring(size: int) -> list[int]:
    margin = int(size > 6)
    size -= 2 * margin
    if size < 3:
        return block(size)
    sides = 1 | 1 << size - 1
    end = (1 << size) - 1 - sides
    return _inset([end] + [sides] * (size - 2) + [end], margin)


def slash(size: int) -> list[int]:
    return [1 << size - 1 - x for x in range(size)]


def speck(size: int) -> list[int]:
    """The least that shows where an empty cell is."""
    middle = (size - 1) // 2
    return [0] * middle + [1 << middle]


def _diagonals(size: int) -> list[int]:
    return [1 << x | 1 << size - 1 - x for x in range(size)]


def _inset(columns: list[int], margin: int) -> list[int]:
    return [0] * margin + [bits << margin for bits in columns]
