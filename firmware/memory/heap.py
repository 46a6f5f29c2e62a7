"""Weighing and collecting the heap of a small Python, whose objects cannot move."""

from __future__ import annotations

import gc

SHORT, SMALL, LARGE = range(3)  # The sizes of heap. firmware.memory.policy says what each means.
# The least free bytes of the last two, as the console starts. A Pico has about 90,000.
_LEAST_SMALL, _LEAST_LARGE = 72_000, 200_000
_FOR_COMPILING = 30_000  # Less than there seems to be, on a drive of source.
_size = LARGE
_held: list[bytearray] = []


def collect() -> None:
    """Call before making what lasts: made among garbage, it would leave the heap full of holes."""
    if hasattr(gc, "mem_free"):  # Only these Pythons have such a heap.
        gc.collect()


def free() -> int | None:
    """The bytes that are left, on a Python that tells."""
    collect()
    return gc.mem_free() if hasattr(gc, "mem_free") else None


def weigh(known: int | None = None) -> None:
    """Find the heap's size, once what stays in memory has been imported."""
    global _size
    left = (free() or 1 << 29) - _FOR_COMPILING * __file__.endswith(".py")
    _size = (left >= _LEAST_SMALL) + (left >= _LEAST_LARGE) if known is None else known


def size() -> int:
    return _size


def hold(sizes: tuple[int, ...]) -> None:
    """Keep blocks of as many of these sizes as the heap has, or small objects would split them."""
    release()
    collect()
    try:
        for length in sizes:
            _held.append(bytearray(length))
    except MemoryError:
        pass


def release(kept: int = 0) -> bool:
    """Give back all but the last few blocks. False if there were no others."""
    count = max(len(_held) - kept, 0)
    _held[:count] = []
    return count > 0
