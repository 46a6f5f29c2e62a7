"""Puts a snapshot's position into new rules."""

from __future__ import annotations

import struct
from array import array

from firmware.game import RefusedError
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.model.rng import Rng
from firmware.saves import snapshot as tags
from firmware.saves.snapshot import (
    CHUNK,
    LARGEST,
    SMALL,
    Table,
    constants_in,
    items_of,
    ordered,
    package_of,
    position_of,
)
from firmware.saves.snapshot.comparing import agrees
from firmware.saves.snapshot.fingerprint import checks_of, fingerprint, shape_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.memory.pieces import Bytes

_MOST_ITEMS = LARGEST * CHUNK


def restore(rules: Any, snapshot: Bytes) -> bool:
    """False if the code that made it began with a position of another shape.

    What `start` has gained since then stays as it has set it.
    """
    try:
        fits = _Reader(position_of(rules), snapshot).read()
        if rules is not position_of(rules):
            rules.result = position_of(rules).result
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, ImportError):
        raise RefusedError("the saved position is not one of this game's") from None
    return fits


class _Reader:
    """A snapshot may come from anyone's file, so it can make only the game's own objects."""

    def __init__(self, position: object, snapshot: Bytes) -> None:
        self._position = position
        self._package = package_of(type(position))
        self._snapshot = snapshot
        self._at = 0
        self._seen = Table()
        self._numbered = 0
        self._constants: dict[tuple[Any, ...], Any] = {}
        # For each value that lacks items: its tag, how many, those not yet in it, and its number.
        self._open: list[list[Any]] = []

    def read(self) -> bool:
        if len(self._snapshot) > LARGEST or self._snapshot[0] != tags.OBJECT:
            raise ValueError
        self._begin()
        self._begin()
        self._open[0][1] -= 1
        shape, position = self._open[0][2].pop(), self._position
        fits = shape is None or agrees(shape, position, sizes=True)
        if shape == shape_of(position):  # Then play has deleted whatever the snapshot lacks.
            for name in checks_of(position, sizes=True):
                delattr(position, name)
        self._seen.part(0)[0] = position
        while self._open:
            tag, lacking, items, number = self._open[-1]
            if items and tag < tags.TUPLE:
                self._fill(tag, lacking, items, number)
            if lacking:
                self._open[-1][1] -= 1
                self._begin()
            else:
                self._open.pop()
                value = self._finish(tag, items, number)
                if self._open:
                    self._open[-1][2].append(value)
        # Named in a string, this keeps its name when compiled, and so in every build's snapshots.
        dice = getattr(self._position, "_dice", None)
        if self._at != len(self._snapshot) or not (dice is None or isinstance(dice, Rng)):
            raise ValueError
        return fits

    def _begin(self) -> None:
        """Read a whole value, or open one whose items follow."""
        tag = self._take(1)[0]
        count = self._count() if tag >= tags.PLUS else 0
        value: Any
        if tag < SMALL:
            value = tag
        elif tag < tags.FLOAT:
            value = (None, False, True)[tag - tags.NONE]
        elif tag == tags.FLOAT:
            value = struct.unpack("<d", self._take(8))[0]
        elif tag < tags.SEEN:
            value = -count if tag == tags.MINUS else count
        elif tag == tags.SEEN:
            value = self._seen.part(count)[count]
        elif count > _MOST_ITEMS:
            raise ValueError
        elif tag < tags.LIST:
            value = self._run(tag, count)
            self._number(value)
        else:
            if count > LARGEST:
                raise ValueError
            self._open.append([tag, count, [], self._numbered])
            # These exist before their items, which may refer back to them.
            if tag == tags.ARRAY:
                self._number(array(self._take(1).decode()))
            elif tag < tags.TUPLE:
                self._number([None] * count if tag == tags.LIST else _empty(tag))
            return
        self._open[-1][2].append(value)

    def _number(self, value: Any) -> None:
        self._seen.part(self._numbered)[self._numbered] = value
        self._numbered += 1

    def _fill(self, tag: int, lacking: int, items: list[Any], number: int) -> None:
        """Items go into their value as soon as they can, so that no list of them all is needed."""
        value = self._seen.part(number)[number]
        if value is None:
            self._seen.part(number)[number] = self._blank(items[0])
        elif tag == tags.LIST:
            value[-1 - lacking] = items[0]
        elif tag == tags.SET:
            value.add(items[0])
        elif tag == tags.ARRAY:
            value.append(items[0])
        elif len(items) < (3 if tag == tags.DICE else 2):
            return
        elif tag == tags.DICE:
            value._a, value._b, value._c = items
        elif tag == tags.DICT:
            value[items[0]] = items[1]
        else:
            setattr(value, _plain(items[0]), items[1])
        items.clear()

    def _finish(self, tag: int, items: list[Any], number: int) -> Any:
        if tag == tags.TUPLE:
            return tuple(items)
        if tag == tags.NAMED_TUPLE:
            if not issubclass(items[0], tuple):
                raise ValueError
            return items[0](*items[1:])
        if tag == tags.RANGE:
            return range(*items)
        if tag == tags.CONSTANT:
            name = tuple(items)
            if name not in self._constants:
                self._constants[name] = self._constant(*name)
            return self._constants[name]
        if tag == tags.VARIANT:
            return items[0]._variant(items[1])
        if tag == tags.METHOD:
            return getattr(self._position, _plain(items[0]))
        value = self._seen.part(number)[number]
        if items or value is None:
            raise ValueError
        return value

    def _blank(self, kind: Any) -> Any:
        if not isinstance(kind, type) or package_of(kind) != self._package:
            raise ValueError
        return object.__new__(kind)

    def _constant(self, path: str, mark: int | None = None) -> Any:
        """An item of a table is known by its fingerprint, or if it has changed, by its place."""
        load(self._package + path.split(".")[0], GAME)  # The game may import it only later.
        found = []
        for name, constant in constants_in(self._package):
            if name == path:
                return constant
            table = constant if path.startswith(name + ".") else None
            for key, item in items_of(table, self._package):
                in_place = f"{name}.{key}" == path
                alike = type(key) is int and mark == fingerprint(item, self._package, Table())
                if alike or in_place:
                    found.append((alike, in_place, item))
        return max(found, key=lambda each: each[:2])[2]

    def _take(self, count: int) -> bytes:
        self._at += count
        if self._at > len(self._snapshot):
            raise ValueError
        return self._snapshot.read(self._at - count, self._at)

    def _count(self) -> int:
        count = shift = 0
        while (byte := self._take(1)[0]) > 127:
            count |= (byte & 127) << shift
            shift += 7
        return count | byte << shift

    def _run(self, tag: int, count: int) -> Any:
        # Made at its full size, so that a board needs no block larger than the game's own.
        run: Any = [0] * count if tag >= tags.BYTE_LIST else bytearray(count)
        for at in range(0, count, CHUNK):
            size = min(count - at, CHUNK)
            chunk: Any = self._take(1) * size if self._take(1)[0] else self._take(size)
            if tag >= tags.BYTE_LIST:
                chunk = list(map(bool, chunk) if tag == tags.FLAG_LIST else chunk)
            run[at : at + size] = chunk
        return str(run, "utf-8") if tag == tags.TEXT else bytes(run) if tag == tags.BYTES else run


def _empty(tag: int) -> Any:
    """An object has to wait for its class, which is its first item."""
    if tag == tags.DICE:
        return Rng(0)
    if tag in (tags.SET, tags.DICT):
        plain = set if tag == tags.SET else dict
        return (ordered(plain) or plain)()
    return None


def _plain(name: str) -> str:
    if name.startswith("__") and name.endswith("__"):
        raise ValueError
    return name
