"""Turns a position into a snapshot."""

from __future__ import annotations

import struct
from array import array

from firmware.memory.pieces import PIECE, Bytes, Numbers
from firmware.model.rng import Rng
from firmware.saves import snapshot as tags
from firmware.saves.snapshot import (
    CHUNK,
    LARGEST,
    SMALL,
    Table,
    attributes_of,
    constants_in,
    items_of,
    kind_of,
    package_of,
    position_of,
)
from firmware.saves.snapshot.fingerprint import fingerprint, finished

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_BY_VALUE = (type(None), bool, int, float, list, dict, set, bytearray, array)
_SHORT_TEXT = 16  # No longer than the name of a constant might be.
_SHORT_LIST = 8  # No slower an item at a time.


def fold(match: Any) -> None:
    """Put a match's position in the place of its moves. If this fails, nothing has changed."""
    snapshot, moves, movers = snapshot_of(match.rules, match.shape), Numbers(), Bytes()
    record = match.record
    record.skipped += len(match.movers) + match.unrecorded
    record.snapshot, record.moves, record.check = snapshot, moves, None
    match.movers, match.overlong = movers, False
    match.unrecorded = 0


def snapshot_of(rules: object, shape: int | None = None) -> Bytes:
    """Raises ValueError if the position holds what is not plain data, or too much."""
    position, constants = position_of(rules), Table()
    finished(noting_constants(package_of(type(position)), constants))
    writer = Writer(position, constants)
    finished(writer.writing(shape))
    return writer.snapshot


def noting_constants(package: str, constants: Table) -> Iterator[int]:
    """Enter the `id` of each that is stored by its name. That is found when it is wanted."""
    for _, constant in constants_in(package):
        _note(constant, constants)
        yield tags.HEAVY
        for _, item in items_of(constant, package):
            _note(item, constants)
            yield tags.HEAVY


def _note(constant: Any, constants: Table) -> None:
    kind = kind_of(constant)
    if kind not in _BY_VALUE and not (kind is str and len(constant) <= _SHORT_TEXT):
        constants.part(id(constant))[id(constant)] = None


class Writer:
    def __init__(self, position: object, constants: Table) -> None:
        self._position, self._names = position, constants
        self._package = package_of(type(position))
        self.snapshot = Bytes()
        self._out = bytearray()  # What has yet to be added to that.
        self._seen = Table()  # The numbers of texts, and of all else by its `id`.
        self._seen.part(id(position))[id(position)] = 0
        self._numbered = 1

    def writing(self, shape: int | None) -> Iterator[int]:
        out, waiting = self._out, [self._fields(self._position, shape)]
        while waiting:
            for value in waiting[-1]:
                if len(out) >= PIECE:
                    self._flush()
                if type(value) is int and 0 <= value < SMALL:
                    out.append(value)
                    continue
                yield tags.LIGHT if type(value) is str else tags.HEAVY
                if items := self._begin(value):
                    waiting.append(iter(items))
                    break
            else:
                waiting.pop()
        self._flush()

    def _begin(self, value: Any) -> Any:
        """Write what comes before a value's items, and give those, if it has any."""
        kind = kind_of(value)
        key = value if kind is str else id(value)
        if kind is int:
            self._count(tags.MINUS if value < 0 else tags.PLUS, abs(value))
        elif value is None or kind is bool:
            self._out.append(tags.NONE if value is None else tags.FALSE + value)
        elif kind is float:
            self._out.append(tags.FLOAT)
            self._out.extend(struct.pack("<d", value))
        elif key in self._seen.part(key):
            self._count(tags.SEEN, self._seen.part(key)[key])
        elif self._is_constant(value):
            return self._constant(value)
        elif kind is tuple:
            return self._counted(tags.TUPLE, value)
        elif kind is range:
            return self._counted(tags.RANGE, (value.start, value.stop, value.step))
        elif isinstance(value, tuple) and self._is_constant(kind):
            return self._counted(tags.NAMED_TUPLE, [kind] + list(value))
        elif hasattr(value, "_variant") and self._is_constant(value._origin):
            return self._counted(tags.VARIANT, (value._origin, value._number))
        elif callable(value) and getattr(self._position, _name_of(value), None) == value:
            return self._counted(tags.METHOD, (_name_of(value),))
        else:
            self._seen.part(key)[key] = self._numbered
            self._numbered += 1
            return self._begin_shared(value, kind)
        return None

    def _begin_shared(self, value: Any, kind: type) -> Any:
        """As `_begin`, for what is written once however many places hold it."""
        kinds = set(map(type, value)) if kind is list and len(value) > _SHORT_LIST else None
        if kind is str:
            self._run(tags.TEXT, value.encode())
        elif kind is bytes or kind is bytearray:
            self._run(tags.BYTES if kind is bytes else tags.BYTEARRAY, value)
        elif kinds and kinds == {bool}:
            self._run(tags.FLAG_LIST, value)
        elif kinds and kinds == {int} and min(value) >= 0 and max(value) < 256:
            self._run(tags.BYTE_LIST, value)
        elif kind is list or kind is set:
            return self._counted(tags.LIST if kind is list else tags.SET, value)
        elif kind is dict:
            self._count(tags.DICT, 2 * len(value))
            return (part for pair in value.items() for part in pair)
        elif kind is array:
            self._count(tags.ARRAY, len(value))
            self._out.append(ord(repr(value[:0])[7]))  # A board's has no `typecode`.
            return value
        elif kind is Rng:
            return self._counted(tags.DICE, (value._a, value._b, value._c))
        elif package_of(kind) != self._package or isinstance(value, (list, dict, set, int, str)):
            raise ValueError("it holds a " + kind.__name__)
        elif not self._is_constant(kind):
            raise ValueError(f"the class {kind.__name__} is not at the top of its file")
        else:
            return self._fields(value, kind)
        return None

    def _is_constant(self, value: Any) -> bool:
        return id(value) in self._names.part(id(value))

    def _constant(self, value: Any) -> Iterator[Any]:
        """Its name. A place in a table may change, so the item's fingerprint follows that."""
        names = self._names.part(id(value))
        for path, constant in () if names[id(value)] else constants_in(self._package):
            if constant is value:
                names[id(value)] = (path,)
                break
            for key, item in () if names[id(value)] else items_of(constant, self._package):
                if item is value:
                    names[id(value)] = f"{path}.{key}", fingerprint(item, self._package, Table())
                    break
        yield from self._counted(tags.CONSTANT, names[id(value)])

    def _fields(self, value: Any, kind: object) -> Iterator[Any]:
        """The position itself has its shape in the place of its class."""
        names = attributes_of(value)
        self._count(tags.OBJECT, 1 + 2 * len(names))
        yield kind
        for name in names:
            yield name
            yield getattr(value, name)

    def _counted(self, tag: int, items: Any) -> Any:
        self._count(tag, len(items))
        return items

    def _count(self, tag: int, count: int) -> None:
        out = self._out
        out.append(tag)
        while count > 127:
            out.append(count & 127 | 128)
            count >>= 7
        out.append(count)

    def _run(self, tag: int, items: Any) -> None:
        """Bytes are copied many at a time, which is several times faster."""
        self._count(tag, len(items))
        for at in range(0, len(items), CHUNK):
            chunk = bytes(items[at : at + CHUNK])
            alike = chunk == chunk[:1] * len(chunk)
            self._out.append(alike)
            self._out.extend(chunk[:1] if alike else chunk)
            if len(self._out) >= PIECE:
                self._flush()

    def _flush(self) -> None:
        self.snapshot.extend(self._out)
        self._out[:] = b""
        if len(self.snapshot) > LARGEST:
            raise ValueError(f"it takes over {LARGEST} bytes")


def _name_of(function: object) -> str:
    return getattr(function, "__name__", "")
