"""Loading modules by name, giving their memory back, and weighing the heap."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAMES_STEP = 1280
_SCREENS_NAMES = 200  # More than all the screens that a match may yet open can add.
_made_up = 0


def collect() -> None:
    """Call before making what lasts: made among garbage, it would leave the heap full of holes."""
    if hasattr(gc, "mem_free"):  # Only these Pythons have a small heap whose objects cannot move.
        gc.collect()


def free() -> int | None:
    """The bytes of heap that are left, on a Python that tells."""
    collect()
    return gc.mem_free() if hasattr(gc, "mem_free") else None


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


def names_met() -> int:
    """How many names a board's table holds beyond its built-in ones, or 0 on the desktop.

    The table keeps every name ever imported. The `id` of one goes up with its place there.
    """
    if not hasattr(gc, "mem_free"):
        return 0
    before = _new_name()
    last = _new_name()
    return (last - id("firmware")) // (last - before)  # That is among the first to be met.


def _new_name() -> int:
    global _made_up
    _made_up += 1
    hasattr(gc, "#" + str(_made_up))  # Looking it up enters it in the table.
    return id("#" + str(_made_up))


def reserve_names() -> None:
    """If the table of names is near its step, have it take that now, while there is room for it.

    The step is 8 KB in one piece, and would otherwise come in mid-game, with a screen's import.
    """
    left = _NAMES_STEP - names_met()
    for _ in range(left if left < _SCREENS_NAMES else 0):
        _new_name()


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


def forget(name: str, *others: str, but: str = "") -> None:
    """Drop modules or packages. With a dot at its end, a name drops only what is in the package."""
    for each in (name,) + others:
        inside = each.rstrip(".") + "."
        for loaded in [key for key in sys.modules if key == each or key.startswith(inside)]:
            if loaded != but:
                del sys.modules[loaded]
                parent, _, child = loaded.rpartition(".")
                if hasattr(sys.modules.get(parent), child):
                    delattr(sys.modules[parent], child)
