"""Games, scores and settings by key, written as often as the storage can bear."""

from __future__ import annotations

from firmware.memory.in_place import InPlace
from firmware.memory.modules import load
from firmware.memory.pieces import Bytes
from firmware.saves import log
from firmware.saves.packer import Packer
from hal.storage import APPENDING, ATOMIC, ERASING, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.model.record import Record
    from hal.storage import Storage

NEWER, FAILED, FULL, DAMAGED = "saves_newer", "saves_failed", "saves_full", "saves_damaged"

# Some room is always left to append to, or a full store would erase for every move.
CAPACITY = SIZE - 128
# With less blank space than a long game's moves take, a quiet moment is used to compact.
RESERVE = 1200


class Store:
    """No method raises for bad data or a failing medium: play goes on, from memory.

    `notice` is news for the player, which the shell shows and clears. `trouble` is NEWER, FAILED
    or FULL for as long as changes do not reach the storage.

    A MemoryError loses nothing: call again when there is room.
    """

    def __init__(self, storage: Storage) -> None:
        self.notice: str | None = None
        self.trouble: str | None = None
        self._storage = storage
        self.packer = Packer()
        self.values: dict[str, Bytes] = {}  # To be read only.
        self._unsaved: set[str] = set()
        self._known = False  # Whether the storage has been read since it last failed.
        self._image = b""  # What it held, if other windows can write it.
        self._newer = False
        self._outdated = False  # Whether it has to be written afresh.
        self._end = 0  # Where the next entry can be appended, if anywhere.
        self._named = ""  # The key of the entry before that.
        self._refused = ""
        self._refresh()

    def get(self, key: str) -> bytes | None:
        """In one block, so for short values."""
        return self.values[key].read() if key in self.values else None

    def load(self, key: str) -> Record | None:
        return load("firmware.saves.records").unpack(self.values.get(key, b""))

    def put(self, key: str, data: bytes | Bytes | None) -> bool:
        """False if there is no room; the key then keeps its old value. None drops the key."""
        value = data if data is None or type(data) is Bytes else Bytes(data)
        with self._storage:
            self._refresh()
            fits = self._change(key, value)
            self._write()
        return fits

    def keep(self, key: str, record: Record) -> bool:
        """As `put`. Raises ValueError only for a record that breaks Record's own limits."""
        return self.put(key, self.packer.packed(record))

    def drop(self, key: str) -> None:
        self.put(key, None)

    def rest(self) -> None:
        """Do what needs an erase, now that a flicker of the panel disturbs nobody."""
        with self._storage:
            self._refresh()
            if self._end > max(SIZE - RESERVE, self.size() + RESERVE // 2):
                self._outdated = True
            self._write(resting=True)

    def size(self) -> int:
        """Of all the values, when they are written afresh."""
        return log.HEADER_SIZE + sum(map(self.size_of, self.values))

    def size_of(self, key: str) -> int:
        return log.OVERHEAD + len(key.encode()) + len(self.values[key])

    def image(self) -> list[Any]:
        """The values, written afresh, as the storage's `replace_with` takes them."""
        parts: list[Any] = [log.header(self.size())]
        for key in sorted(self.values):
            value = self.values[key]
            if isinstance(value, InPlace):  # The storage copies its whole entry, past the heap.
                end = value.place().stop + log.CHECK_SIZE
                parts.append(range(end - self.size_of(key), end))
            else:
                parts += log.entry_parts(key, value)
        return parts

    def _refresh(self) -> None:
        """Read the storage if another window may have written it, keeping our own changes."""
        kind = self._storage.kind
        if self._known and kind != ATOMIC:
            return
        try:
            whole = self._storage.read() if kind == ATOMIC else b""
            if self._known and whole == self._image:
                return
            parser = load("firmware.saves.parser")
            image, erased = parser.gather([whole] if kind == ATOMIC else self._storage.parts())
            values, state = parser.values_in(image, self._storage.read_between)
        except (OSError, MemoryError):
            self._known = False
            self._report(FAILED)
            return
        if state >= log.DAMAGED:  # What we hold is then better than what was read.
            self._unsaved.update(self.values)
        for key in self._unsaved:
            values.pop(key, None)
            if key in self.values:
                values[key] = self.values[key]
        self.values = values
        self._known = True
        self._newer = state == log.NEWER
        self._end, self._named = 0, ""
        self._image = whole
        if kind == APPENDING and state == log.SOUND and erased:
            self._end = len(image)
        if self._newer:
            self._report(NEWER)
        elif not self._outdated:
            self.trouble = None
        if state == log.DAMAGED:
            self.notice = DAMAGED
            self._outdated = True

    def _change(self, key: str, value: Bytes | None) -> bool:
        """Change a value in memory, and by an append where that is possible."""
        old = self.values.get(key)
        if value == old and self._known:
            return True
        if value is None:
            self.values.pop(key, None)
        else:
            growth = len(value) + (log.OVERHEAD + len(key.encode()) if old is None else -len(old))
            if growth > 0 and self.size() + growth > CAPACITY:
                if key != self._refused:
                    self._refused, self.notice = key, FULL
                return False
            self.values[key] = value
        if key == self._refused:
            self._refused = ""
        # Until the append is whole, only writing afresh would store the change.
        end = 0 if self._outdated else self._end
        self._outdated = True
        self._unsaved.add(key)
        parts = log.entry_parts(key, value, old, key == self._named) if end else []
        if end and end + sum(map(len, parts)) <= SIZE:
            self._end = 0
            try:
                for part in parts:
                    self._storage.append(end, part)
                    end += len(part)
            except OSError:
                return True
            self._end, self._named, self._outdated = end, key, False
            self._unsaved.clear()
        return True

    def _write(self, resting: bool = False) -> None:
        """Write all the values afresh, if that is needed and this is the time for it."""
        kind = self._storage.kind
        if not self._outdated or not self._known or self._newer:
            return
        # Flash that has failed once is not worn further for every move.
        if not resting and (kind == ERASING or (kind == APPENDING and self.trouble)):
            return
        size = self.size()
        if size > SIZE:  # With what another window added while we could not write.
            self._report(FULL)
            return
        try:
            parts = self.image()
            if kind != ATOMIC:
                self._storage.replace_with(parts)
            else:
                image = b"".join(parts)
                self._storage.replace(image)
                self._image = image
        except OSError:
            if self._storage.read_between:  # It may have been erased, with the values in place.
                self.values = {key: self.values[key] for key in self._unsaved if key in self.values}
                self._known = False
                self._refresh()
            self._end = 0
            self._report(FAILED)
            return
        self._end, self._named = size if kind == APPENDING else 0, ""
        self._unsaved.clear()
        self._outdated = False
        self.trouble = None
        read, end = self._storage.read_between, log.HEADER_SIZE
        if read:
            for key in sorted(self.values):
                length = len(self.values[key])
                end += self.size_of(key)
                self.values[key] = InPlace(read, end - log.CHECK_SIZE - length, length)

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = self.notice = trouble
