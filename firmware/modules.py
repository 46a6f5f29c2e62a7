"""Loading modules by name, and giving their memory back."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> Any:
    __import__(name)
    return sys.modules[name]


def borrow(name: str) -> Any:
    """Load a module that lasts only as long as something of it is in use."""
    module = load(name)
    forget(name)
    return module


def forget(name: str) -> None:
    """Drop a module, or a package with all that is in it."""
    inside = name + "."
    for loaded in [key for key in sys.modules if key == name or key.startswith(inside)]:
        del sys.modules[loaded]
    parent, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(parent), child):
        delattr(sys.modules[parent], child)
