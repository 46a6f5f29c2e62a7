"""How worn the heap is. Only a host asks."""

from __future__ import annotations

from firmware.memory.heap import free


def largest_block() -> int | None:
    """The most bytes that the heap has in one piece, to within 64."""
    low, high = 0, free()
    if high is None:
        return None
    while high - low > 64:
        try:
            low = len(bytearray((low + high) // 2))
        except MemoryError:
            high = (low + high) // 2
    return low
