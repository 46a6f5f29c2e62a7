"""The one way to load a module once the console runs, and to give its memory back."""

from __future__ import annotations

import sys

from firmware.memory.heap import SHORT, collect, size
from firmware.memory.lifetimes import CONSOLE, EXCEPTIONS, FOLDERS, MENUS, WHILE_USED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OURS = ("firmware", "hal", "boards", "dotcade_games")
_loaded: list[list[str]] = [[] for _ in range(CONSOLE)]  # By their lifetime.


def load(name: str, lifetime: int = WHILE_USED) -> Any:
    """Import a module. It gets this lifetime, as does each of ours that it brings with it."""
    if name not in sys.modules:
        if lifetime != WHILE_USED:
            end()
        if lifetime != WHILE_USED or size() == SHORT:
            collect()
        before = set(sys.modules)  # Half the block that a copy would take.
        try:
            __import__(name)
        finally:
            _note_new(before, lifetime)
    return sys.modules[name]


def end(lifetime: int = WHILE_USED, erase: bool = False) -> None:
    """Drop its modules. What is still in use goes on working, unless they are to be erased.

    A board's collector takes any word on the stack for a pointer, so only erasing is sure.
    """
    names = _loaded[lifetime]
    while names:
        module = _drop(names.pop())
        if module and erase:
            module.__dict__.clear()


def forget_added_games() -> None:
    """A maker's game may have imported more of itself at any time."""
    for name in list(sys.modules):
        if name.startswith("dotcade_games."):
            _drop(name)


def _note_new(before: set[str], wanted: int) -> None:
    for name in list(sys.modules):
        if name not in before and name.split(".")[0] in _OURS:
            lifetime: Any = MENUS if name in FOLDERS else wanted
            for row in EXCEPTIONS:
                if name in row:
                    lifetime = row[0]
            if lifetime != CONSOLE:
                _loaded[lifetime].append(name)


def _drop(name: str) -> Any:
    parent, _, child = name.rpartition(".")
    module = sys.modules.pop(name, None)
    if module and getattr(sys.modules.get(parent), child, None) is module:
        delattr(sys.modules[parent], child)
    return module
