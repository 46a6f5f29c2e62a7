"""Puts a snapshot's position into new rules."""

from __future__ import annotations

import struct
from array import array

from firmware.game import RefusedError
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.model.rng import Rng
from firmware.saves import snapshot as tags
from firmware.saves.snapshot import CHUNK, LARGEST, SMALL, constants_in, package_of, position_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.memory.pieces import Bytes

_MOST_ITEMS = LARGEST * CHUNK


def restore(rules: Any, snapshot: Bytes) -> None:
    """What `start` has set and the snapshot lacks stays, so a game may gain attributes."""
    try:
        _Reader(position_of(rules), snapshot).read()
        rules.result = position_of(rules).result
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, ImportError):
        raise RefusedError("the saved position is not one of this game's") from None


class _Reader:
    """A snapshot may come from anyone's file, so it can make only the game's own objects."""

    def __init__(self, position: object, snapshot: Bytes) -> None:
        self._position = position
        self._package = package_of(type(position))
        self._snapshot = snapshot
        self._at = 0
        self._seen: list[Any] = []
        self._constants: dict[str, Any] = {}
        # For each value that lacks items: its tag, their count, those read, and its place in _seen.
        self._open: list[tuple[int, int, list[Any], int]] = []

    def read(self) -> None:
        if len(self._snapshot) > LARGEST or self._snapshot[0] != tags.OBJECT:
            raise ValueError
        self._begin()
        while self._open:
            tag, count, items, place = self._open[-1]
            if tag == tags.OBJECT and items and self._seen[place] is None:
                self._seen[place] = self._blank(items[0]) if place else self._position
            if len(items) < count:
                self._begin()
            else:
                self._open.pop()
                value = self._finish(tag, items, place)
                if self._open:
                    self._open[-1][2].append(value)
        # Named in a string, this keeps its name when compiled, and so in every build's snapshots.
        dice = getattr(self._position, "_dice", None)
        if self._at != len(self._snapshot) or not (dice is None or isinstance(dice, Rng)):
            raise ValueError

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
            value = self._seen[count]
        elif count > _MOST_ITEMS:
            raise ValueError
        elif tag < tags.LIST:
            value = self._run(tag, count)
            self._seen.append(value)
        else:
            items: list[Any] = []
            self._open.append((tag, count, items, len(self._seen)))
            # These exist before their items, which may refer back to them.
            if tag == tags.ARRAY:
                self._seen.append(array(self._take(1).decode()))
            elif tag < tags.TUPLE:
                self._seen.append(items if tag == tags.LIST else _empty(tag))
            return
        self._open[-1][2].append(value)

    def _finish(self, tag: int, items: list[Any], place: int) -> Any:
        if tag == tags.TUPLE:
            return tuple(items)
        if tag == tags.NAMED_TUPLE:
            if not issubclass(items[0], tuple):
                raise ValueError
            return items[0](*items[1:])
        if tag == tags.RANGE:
            return range(*items)
        if tag == tags.CONSTANT:
            return self._constant(items[0])
        if tag == tags.VARIANT:
            return items[0]._variant(items[1])
        if tag == tags.METHOD:
            return getattr(self._position, _plain(items[0]))
        value = self._seen[place]
        if tag == tags.SET:
            value.update(items)
        elif tag == tags.ARRAY:
            for item in items:
                value.append(item)
        elif tag == tags.DICE:
            value._a, value._b, value._c = items
        elif tag == tags.DICT:
            for at in range(0, len(items), 2):
                value[items[at]] = items[at + 1]
        elif tag == tags.OBJECT:
            if not items:
                raise ValueError
            for at in range(1, len(items), 2):
                setattr(value, _plain(items[at]), items[at + 1])
        return value

    def _blank(self, kind: Any) -> Any:
        if not isinstance(kind, type) or package_of(kind) != self._package:
            raise ValueError
        return object.__new__(kind)

    def _constant(self, path: str) -> Any:
        if path not in self._constants:
            load(self._package + path.split(".")[0], GAME)  # The game may import it only later.
            for name, value in constants_in(self._package):
                if name == path:
                    self._constants[path] = value
        return self._constants[path]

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
    return set() if tag == tags.SET else {} if tag == tags.DICT else None


def _plain(name: str) -> str:
    if name.startswith("__") and name.endswith("__"):
        raise ValueError
    return name
