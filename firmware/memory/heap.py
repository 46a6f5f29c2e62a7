"""Weighing and collecting the heap of a small Python, whose objects cannot move."""

from __future__ import annotations

import gc
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SHORT, SMALL, LARGE = range(3)  # The sizes of heap. firmware.memory.policy says what each means.
# The least free bytes of the last two, as the console starts. A Pico has about 98,000.
_LEAST_SMALL, _LEAST_LARGE = 80_000, 200_000
_FOR_COMPILING = 30_000  # Less than there seems to be, on a drive of source.
_size = LARGE
_reserved: list[tuple[str, Any]] = []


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


def grow_names() -> None:
    """A board's table of names takes 4 KB in one block for its 621st. Let that be now, not in play.

    A console has met about 570 by the time it opens a game.
    """
    for number in range(130, 200):  # The compiler has used those below as names.
        hasattr(gc, str(number))


def hold(length: int, count: int) -> list[bytearray]:
    """As many of these blocks as the heap has, which small objects then cannot split."""
    blocks = []
    try:
        for _ in range(count):
            blocks.append(bytearray(length))
    except MemoryError:
        pass
    return blocks


def widen(kilobytes: int) -> list[bytearray]:
    """Keep what this gives, and there is room for that much garbage, if the board has it.

    A board's heap grows only when a collection frees too little for one request, so a nearly full
    one is collected over and over. A part that it has grown by stays while anything is in it.
    """
    return hold(1024, kilobytes)[-1:]


def reserve(kinds: str, lengths: tuple[int, ...]) -> None:
    """Make these now, for `table` to hand out: code that is loaded first fills the large holes."""
    _reserved.clear()
    collect()
    for at in range(len(kinds)):
        _reserved.append((kinds[at], _new_table(kinds[at], lengths[at])))


def table(kind: str, length: int) -> Any:
    """An array with this type code, or for "B" a bytearray. Only the latter is all zeros."""
    for at in range(len(_reserved)):
        if _reserved[at][0] == kind and len(_reserved[at][1]) == length:
            return _reserved.pop(at)[1]
    return _new_table(kind, length)


def _new_table(kind: str, length: int) -> Any:
    # A range gives an array its length at once, with no second copy.
    return bytearray(length) if kind == "B" else array(kind, range(length))
