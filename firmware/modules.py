"""Loading modules by name, and giving their memory back."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def collect() -> None:
    """Call before making what lasts: made among garbage, it would leave the heap full of holes."""
    if hasattr(gc, "mem_free"):  # Only these Pythons have a small heap whose objects cannot move.
        gc.collect()


def free() -> int | None:
    """The bytes of heap that are left, on a Python that tells."""
    collect()
    return gc.mem_free() if hasattr(gc, "mem_free") else None


def reserve_names() -> None:
    """Have a board's table of names take its next step now, while there is room in one piece.

    The table keeps every name ever compiled, and grows by 8 KB at about 1,250 of them. That would
    otherwise happen in the middle of a game's import. Desktop Python has no use for this.
    """
    for first in "abcdefghijklmnopqrst":
        before = gc.mem_free()  # type: ignore[attr-defined]
        for second in "ABCDEFGHIJKLMNOPQRSTUVWXY":
            hasattr(gc, first + second)
        if before - gc.mem_free() > 4000:  # type: ignore[attr-defined]
            return


def load(name: str) -> Any:
    if name not in sys.modules:
        collect()
        __import__(name)
    return sys.modules[name]


def borrow(name: str) -> Any:
    """Load a module that lasts only as long as something of it is in use."""
    module = load(name)
    forget(name)
    return module


def forget(name: str) -> None:
    """Drop a module or a package. With a dot at its end, drop only what is in the package."""
    inside = name.rstrip(".") + "."
    for loaded in [key for key in sys.modules if key == name or key.startswith(inside)]:
        del sys.modules[loaded]
        parent, _, child = loaded.rpartition(".")
        if hasattr(sys.modules.get(parent), child):
            delattr(sys.modules[parent], child)
