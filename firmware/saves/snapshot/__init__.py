"""An added game's position as bytes, and back. docs/internals/saves.md describes them.

Nothing here recurses, since a board's stack holds only a dozen calls.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

LARGEST = 3072  # Bytes. With its moves, this fits in saves that hold little else.
CHUNK = 32  # Of a run of bytes. One whose bytes are all alike is stored as one of them.
# A byte below SMALL is that number. Any other is a tag, and from PLUS on a count follows it.
SMALL = 232
NONE, FALSE, TRUE, FLOAT, PLUS, MINUS, SEEN = range(232, 239)
TEXT, BYTES, BYTEARRAY, BYTE_LIST, FLAG_LIST = range(239, 244)  # Runs of that many bytes.
# That many values follow. Those before TUPLE, like the runs, may be referred to again with SEEN.
LIST, SET, DICT, ARRAY, DICE, OBJECT, TUPLE, NAMED_TUPLE, RANGE, CONSTANT, METHOD = range(244, 255)
VARIANT = 255  # A sprite's frame or flip.
# Work that can be spread over frames yields what each step cost, in half milliseconds of a Pico's.
LIGHT, HEAVY = 1, 4
_LONGEST_TABLE = 64  # The items of a longer constant are not looked through.


def position_of(rules: object) -> Any:
    """The maker's own object, which in an action game is not the rules themselves."""
    return getattr(rules, "_world", rules)


def package_of(kind: type) -> str:
    return ".".join(getattr(kind, "__module__", "").split(".")[:2]) + "."


def kind_of(value: object) -> Any:
    """An ordered set or dict counts as the plain one."""
    return getattr(type(value), "_stands_for", type(value))


def ordered(kind: type) -> Any:
    """What takes the place of `set` or `dict`, if the game walks one and so has loaded that."""
    if kind is set:
        return getattr(sys.modules.get("firmware.model.ordered_set"), "Set", None)
    return getattr(sys.modules.get("firmware.model.ordered_dict"), "Dict", None)


def attributes_of(value: object) -> list[str]:
    names = list(getattr(value, "__dict__", ()))
    slots = getattr(value, "__slots__", ())
    return sorted(names + [name for name in slots if name not in names and hasattr(value, name)])


def constants_in(package: str) -> Iterator[tuple[str, Any]]:
    """What a position may refer to by name, such as its game's classes and sprites."""
    for module in sorted([name for name in sys.modules if name.startswith(package)]):
        members = sys.modules[module].__dict__
        for name in sorted([name for name in members if not name.startswith("__")]):
            yield module[len(package) :] + "." + name, members[name]


def items_of(constant: Any, package: str) -> Iterator[tuple[Any, Any]]:
    """A position may refer to these too: those of a table, or of one of the game's classes."""
    if isinstance(constant, type) and package_of(constant) == package:
        constant = dict(constant.__dict__)
    kind = kind_of(constant)
    if kind in (list, tuple, dict) and len(constant) <= _LONGEST_TABLE:
        for key in constant if kind is dict else range(len(constant)):
            if type(key) is int or (type(key) is str and not key.startswith("__")):
                yield key, constant[key]


class Table:
    """A dict in eight parts, since a worn heap has no large block for one to grow into."""

    def __init__(self) -> None:
        self._parts: list[dict[Any, Any]] = [{} for _ in range(8)]

    def part(self, key: object) -> dict[Any, Any]:
        """The one that holds this key, if any does. Addresses are multiples of 16."""
        return self._parts[hash(key) >> 4 & 7]
