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
