"""Games, scores and settings by key, written as often as the storage can bear."""

from __future__ import annotations

from firmware.memory.in_place import InPlace
from firmware.memory.modules import load
from firmware.memory.pieces import PIECE, Bytes
from firmware.saves import log
from firmware.saves.packer import Packer
from hal.storage import APPENDING, CHEAP, ERASING, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.record import Record
    from hal.storage import Storage

NEWER, FAILED, FULL, DAMAGED = "saves_newer", "saves_failed", "saves_full", "saves_damaged"

# Some room is always left to append to, or a full store would erase for every move.
CAPACITY = SIZE - 128
# With less blank space than a long game's moves take, a quiet moment is used to compact.
RESERVE = 1200
# A change that needs an erase is written when it has stood this long, or at last among others.
CALM_MS, LATEST_MS = 4000, 25_000
_UNREAD = log.NEWER + 1  # A state of the stored bytes, beside those of the log.


class Store:
    """No method raises for bad data or a failing medium: play goes on, from memory.

    `notice` is news for the player, which the shell shows and clears. `trouble` is NEWER, FAILED
    or FULL for as long as changes do not reach the storage. Within `with store.lock:`, no other
    window writes between a `refresh` and a change.

    No exception loses anything, a MemoryError least of all: call again when there is room.
    """

    notice: str | None = None
    trouble: str | None = None
    refused = ""  # The key that last found no room, of which the player has been told.
    _known = False  # Whether the storage has been read and understood, and so may be written.
    _moved = False  # Whether it may have been written afresh under the values that lie in it.
    _image = b""  # What it held, if other windows can write it.
    _outdated = False  # Whether it has to be written afresh.
    _end = SIZE  # Where the next entry can be appended.
    _named = ""  # The key of the entry before that.
    _waited_ms = _due_ms = 0  # Since it became outdated.

    def __init__(self, storage: Storage) -> None:
        self.lock = self._storage = storage
        self.packer = Packer()
        self._values: dict[str, Bytes] = {}
        self.unsaved: dict[str, Bytes | None] = {}
        # Keys whose values come from outside this window, and which it has not been told to let go.
        self.foreign: set[str] = set()
        # How our match began, under each that held one. None once another window has counted it.
        self.taken_over: dict[str, bytes | None] = {}
        self.refresh()

    @property
    def values(self) -> dict[str, Bytes]:
        """To be read only, and not to be kept."""
        if self._moved:
            self.refresh()
        return self._values

    def get(self, key: str) -> bytes | None:
        """In one block, so for short values."""
        return self.values[key].read() if key in self.values else None

    def load(self, key: str) -> Record | None:
        return load("firmware.saves.records").unpack(self.values.get(key, b""))

    def put(self, key: str, data: bytes | Bytes | None) -> bool:
        """False if there is no room; the key then keeps its old value. None drops the key."""
        value = data if data is None or type(data) is Bytes else Bytes(data)
        with self.lock:
            self.refresh()
            fits = self._change(key, value)
            kind = self._storage.kind
            # Flash that has failed once is not worn further for every move.
            if kind == CHEAP or (kind == APPENDING and not self.trouble):
                self._write()
        return fits

    def keep(self, key: str, record: Record) -> bool:
        """As `put`. Raises ValueError only for a record that breaks Record's own limits."""
        return self.put(key, self.packer.packed(record))

    def drop(self, key: str) -> None:
        self.put(key, None)

    def pass_time(self, ms: int) -> None:
        """Call this in every frame."""
        if self._outdated and self._storage.kind <= ERASING and not self.trouble:
            self._waited_ms += ms
            if self._waited_ms >= self._due_ms:
                self._waited_ms = 0
                self.rest()

    def rest(self) -> None:
        """Do what needs an erase, now that a flicker of the panel disturbs nobody."""
        with self.lock:
            self.refresh()
            if SIZE > self._end > max(SIZE - RESERVE, self.size() + RESERVE // 2):
                self._outdated = True
            self._write()

    def size(self) -> int:
        """Of all the values, when they are written afresh."""
        return log.HEADER_SIZE + sum(map(self.size_of, self._values))

    def size_of(self, key: str) -> int:
        return log.OVERHEAD + len(key.encode()) + len(self._values[key])

    def image(self) -> Iterator[bytes]:
        """The values, written afresh, a little at a time."""
        yield log.header(self.size())
        for key in sorted(self._values):
            value = self._values[key]
            if isinstance(value, InPlace):  # With its old check, which bad flash would fail.
                end = value.start + len(value) + log.CHECK_SIZE
                for at in range(end - self.size_of(key), end, PIECE):
                    yield self._storage.read(at, min(at + PIECE, end))
            else:
                yield from log.entry_parts(key, value)

    def refresh(self) -> None:
        """See the saves as they are now, if another window may have written them."""
        shared = self._storage.kind == CHEAP
        if self._known and not (shared or self._moved):
            return
        values: dict[str, Bytes] = {}
        try:
            whole = self._storage.read() if shared else None
            if self._known and whole == self._image:
                return
            self._known = False
            parser = load("firmware.saves.parser")
            values, state, self._end = parser.read_from(self._storage, whole)
            if shared and state < log.DAMAGED:
                parser.note_changes(
                    self._image, values, self.foreign, self.unsaved, self.taken_over
                )
            self._image, self._named = whole or b"", ""
        except OSError:
            self._known, state = False, _UNREAD
        if shared and state >= log.DAMAGED:  # What we hold is then better than what was read.
            values.update(self._values)
            if state != _UNREAD:
                self.unsaved.update(self._values)
        for key, value in self.unsaved.items():
            values.pop(key, None)
            if value is not None:
                values[key] = value
        if state >= log.NEWER:
            self._report(FAILED if state == _UNREAD else NEWER)
        elif not self._outdated:
            self.trouble = None
        if state == log.DAMAGED:
            self.notice = DAMAGED
            self._outdated = True
        self._values, self._moved, self._known = values, False, state < log.NEWER

    def _change(self, key: str, value: Bytes | None) -> bool:
        """Change a value in memory, and by an append where that is possible."""
        old = self._values.get(key)
        if value == old and self._known:
            return True
        if value is not None:
            growth = len(value) + (log.OVERHEAD + len(key.encode()) if old is None else -len(old))
            if growth > 0 and self.size() + growth > CAPACITY:
                if key != self.refused:
                    self.refused, self.notice = key, FULL
                return False
        if key == self.refused:
            self.refused = ""
        # Until the append is whole, only writing afresh would store the change.
        end = self._end if self._known and not self._outdated else SIZE
        self._due_ms = min(self._waited_ms + CALM_MS, LATEST_MS)
        self._outdated = True
        self.unsaved[key] = value
        if value is None:
            self._values.pop(key, None)
        else:
            self._values[key] = value
        parts = log.entry_parts(key, value, old, key == self._named) if end < SIZE else []
        if not end:
            parts.insert(0, log.header(log.HEADER_SIZE))
        if parts and end + sum(map(len, parts)) <= SIZE:
            try:
                for part in parts:
                    self._storage.append(end, part)
                    end += len(part)
            except OSError:
                return True
            self._written(end, key)
        return True

    def _write(self) -> None:
        """Write all the values afresh, if that is needed."""
        if not (self._outdated and self._known):
            return
        size, kind = self.size(), self._storage.kind
        if size > SIZE:  # With what another window added while we could not write.
            self._report(FULL)
            return
        try:
            if kind == CHEAP:
                image = b"".join(self.image())
                self._storage.replace([image])
                self._image = image
            else:
                self._moved = True
                self._storage.replace(self.image())
        except OSError:
            self._report(FAILED)
            return
        if kind != CHEAP:
            read, end = self._storage.read, log.HEADER_SIZE
            for key in sorted(self._values):
                length = len(self._values[key])
                end += self.size_of(key)
                self._values[key] = InPlace(read, end - log.CHECK_SIZE - length, length)
        self._written(size if kind == APPENDING else SIZE, "")

    def _written(self, end: int, named: str) -> None:
        self._end, self._named, self._waited_ms = end, named, 0
        self.unsaved.clear()
        self._outdated = self._moved = False
        self.trouble = None

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = self.notice = trouble
