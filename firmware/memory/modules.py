"""Loading modules by name, giving their memory back, and weighing the heap."""

from __future__ import annotations

import gc
import sys

from hal.heap import collect as collect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENOUGH = 72_000  # Free bytes. A Pico has 90,000, and a MatrixPortal M4 about 61,000.
_FOR_COMPILING = 30_000  # More, on a drive of source.
_short = False


def free() -> int | None:
    """The bytes of heap that are left, on a Python that tells."""
    collect()
    return gc.mem_free() if hasattr(gc, "mem_free") else None


def note_heap(enough: int = _ENOUGH) -> None:
    """Call this once, when what stays in memory has been imported."""
    global _short
    enough += _FOR_COMPILING * __file__.endswith(".py")
    _short = (free() or enough) < enough


def heap_is_short() -> bool:
    """Whether this board lacks the room for an opponent beside a menu, or for a worn heap."""
    return _short


def loaded() -> list[str]:
    return list(sys.modules)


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


def hold_blocks(sizes: tuple[int, ...]) -> list[bytearray]:
    """As many of them as the heap has."""
    collect()
    blocks: list[bytearray] = []
    try:
        for size in sizes:
            blocks.append(bytearray(size))
    except MemoryError:
        pass
    return blocks


def reserve_names(few: bool = False) -> None:
    """Have a board's table of names grow now, while there is room in one piece."""
    # A board that is short of heap restarts after each match, and so meets few.
    borrow("firmware.memory.names").grow(few or _short)


def find(name: str) -> Any:
    """Import a module that will not last."""
    __import__(name)
    return sys.modules[name]


def load(name: str) -> Any:
    """Import a module that will."""
    if name not in sys.modules:
        collect()
        __import__(name)
    return sys.modules[name]


def borrow(name: str) -> Any:
    """Load a module that lasts only as long as something of it is in use."""
    module = load(name)
    forget(name)
    return module


def erase(name: str) -> None:
    """Drop a module that nothing uses, at once: a stale word on a board's stack may point at it."""
    sys.modules[name].__dict__.clear()
    forget(name)


def forget(name: str, *others: str, but: str = "") -> None:
    """Drop modules or packages. With a dot at its end, a name drops only what is in the package."""
    for each in (name,) + others:
        package = each.rstrip(".")
        # The search takes a while. Only a maker's package can fail and leave its modules behind.
        if package not in sys.modules and package.startswith("firmware."):
            continue
        inside = package + "."
        for loaded in [key for key in sys.modules if key == each or key.startswith(inside)]:
            if loaded != but:
                del sys.modules[loaded]
                parent, _, child = loaded.rpartition(".")
                if hasattr(sys.modules.get(parent), child):
                    delattr(sys.modules[parent], child)
