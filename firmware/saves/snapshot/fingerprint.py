"""Three bytes that stand for an added game's position, and are the same on every Python."""

from __future__ import annotations

from array import array
from binascii import crc32
from collections import deque

from firmware.model.rng import Rng
from firmware.saves.snapshot import (
    CHUNK,
    HEAVY,
    LIGHT,
    Table,
    attributes_of,
    constants_in,
    kind_of,
    package_of,
    position_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

MASK = 0xFFFFFF
_ROWS = (str, list, tuple, bytes, bytearray, array, range)
_SIMPLE = {int, bool, type(None)}
_DIMENSIONS = 3


def note_check(match: Any) -> None:
    """A match in which nothing has happened needs none."""
    record = match.record
    at_its_end = len(match.movers) == len(record.moves)
    if record.check is None and at_its_end and (record.moves or record.snapshot):
        record.check = sum(checks_of(match.rules).values()) & MASK


def shape_of(rules: object) -> int:
    return sum(checks_of(rules, sizes=True).values()) & MASK


def checks_of(rules: object, sizes: bool = False) -> dict[str, int]:
    """Of each attribute's name, with its value or only its sizes. Their sum is what is stored."""
    checks: dict[str, int] = {}
    finished(checking(position_of(rules), checks, sizes))
    return checks


def checking(position: object, checks: dict[str, int], sizes: bool = False) -> Iterator[int]:
    package, done = package_of(type(position)), Table()
    done.part(id(position))[id(position)] = 0
    for name in attributes_of(position):
        if name not in ("music", "_recalled", "_remembered"):
            value = getattr(position, name)
            total = yield from _printing(_sizes_of(value) if sizes else value, package, done)
            checks[name] = _with(total, _as_written(name), False)
            yield HEAVY


def finished(work: Iterator[int]) -> Any:
    """Do at once what could be spread over frames, and give its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


def fingerprint(value: Any, package: str, done: Table) -> int:
    """`done` holds those of the values that have been met, by their `id`."""
    return finished(_printing(value, package, done))  # type: ignore[no-any-return]


def _printing(value: Any, package: str, done: Table) -> Generator[int, None, int]:
    waiting = []
    items, total, unordered, key = iter((value,)), 0, False, 0
    while True:
        for value in items:
            kind = kind_of(value)
            if kind is not int:
                yield LIGHT if kind is str else HEAVY
            if kind is float:  # A board's have fewer bits.
                value = int(value * 8 + 0.37) if value - value == 0 else None
            elif (kind is tuple or kind is list) and len(value) <= CHUNK and _is_flat(value):
                value = list(value)
            elif kind not in _SIMPLE and (kind is not str or len(value) > CHUNK):
                known = done.part(id(value))
                if id(value) not in known:
                    waiting.append((items, total, unordered, key))
                    items, total = _parts_of(value, package), 0
                    unordered = kind in (set, frozenset) or isinstance(value, dict)
                    # A tuple or a text may be made in passing, and its `id` used again.
                    key = 0 if kind is tuple or kind is str else id(value)
                    if key:
                        known[key] = 0  # For what refers back to it.
                    break
                value = known[id(value)]
            total = _with(total, value, unordered)
        else:
            if not waiting:
                return total
            value = total
            if key:
                done.part(key)[key] = value
            items, total, unordered, key = waiting.pop()
            total = _with(total, value, unordered)


def _is_flat(items: Any) -> bool:
    """Such items are taken all at once, which is many times faster."""
    return set(map(type, items)) <= _SIMPLE


def _with(total: int, value: object, unordered: bool) -> int:
    text = str(value).encode()
    return (total + crc32(text) if unordered else crc32(text, total + 1)) & MASK


def _parts_of(value: Any, package: str) -> Iterator[Any]:
    """What is of none of these kinds does not count."""
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, _ROWS):
        for at in range(0, len(value), CHUNK):
            chunk = value[at : at + CHUNK]
            if isinstance(chunk, str):
                yield chunk
            elif _is_flat(chunk):
                yield list(chunk)
            else:
                yield from chunk
    elif kind_of(value) in (set, frozenset, deque):
        yield from value
    elif isinstance(value, Rng):
        yield value._a, value._b, value._c
    elif hasattr(value, "_number") and hasattr(value, "_variant"):  # A sprite may be drawn anew.
        names = [path for path, constant in constants_in(package) if constant is value._origin]
        yield names[0] if names else crc32(value._art) & MASK, value._number
    elif callable(value):
        yield getattr(value, "__name__", "")
    elif package_of(type(value)) == package:
        for name in attributes_of(value):
            yield _as_written(name), getattr(value, name)


def _sizes_of(value: Any) -> tuple[int, ...]:
    """Its length, that of its first item, and so on."""
    sizes: tuple[int, ...] = ()
    while len(sizes) < _DIMENSIONS and isinstance(value, _ROWS) and len(value):
        sizes, value = sizes + (len(value),), value[0]
    return sizes


def _as_written(name: str) -> str:
    """The desktop puts the class's name before one that begins with two underscores."""
    return name.split("__")[-1]
