"""An added game's position as bytes, and back. docs/internals/saves.md describes them.

Neither direction recurses, since a board's stack holds only a dozen calls.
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
_LONGEST_TABLE = 64  # The items of a longer constant are not looked through.


def position_of(rules: object) -> Any:
    """The maker's own object, which in an action game is not the rules themselves."""
    return getattr(rules, "_world", rules)


def package_of(kind: type) -> str:
    return ".".join(getattr(kind, "__module__", "").split(".")[:2]) + "."


def constants_in(package: str) -> Iterator[tuple[str, Any]]:
    """What a position may refer to by name, such as its game's classes and sprites."""
    for module in sorted([name for name in sys.modules if name.startswith(package)]):
        members = sys.modules[module].__dict__
        for name in sorted([name for name in members if not name.startswith("__")]):
            value, path = members[name], module[len(package) :] + "." + name
            yield path, value
            if isinstance(value, type) and package_of(value) == package:
                value = dict(value.__dict__)
            if type(value) in (list, tuple, dict) and len(value) <= _LONGEST_TABLE:
                for key in value if type(value) is dict else range(len(value)):
                    if type(key) is int or (type(key) is str and not key.startswith("__")):
                        yield f"{path}.{key}", value[key]
