"""Games, scores and settings by key, written as often as the storage can bear."""

from __future__ import annotations

from firmware import modules
from firmware.saves import log
from firmware.saves.records import Packer, unpack
from hal.storage import APPENDING, ATOMIC, ERASING, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.record import Record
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

    The public methods repeat their three steps, since a shared helper would cost a stack frame.
    """

    def __init__(self, storage: Storage) -> None:
        self.notice: str | None = None
        self.trouble: str | None = None
        self._storage = storage
        self._packer = Packer()
        self._values: dict[str, bytes] = {}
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
        return self._values.get(key)

    def load(self, key: str) -> Record | None:
        return unpack(self._values.get(key, b""))

    def put(self, key: str, data: bytes) -> bool:
        """False if there is no room; the key then keeps its old value."""
        with self._storage:
            self._refresh()
            fits = self._change(key, bytes(data))
            self._write()
        return fits

    def keep(self, key: str, record: Record) -> bool:
        """As `put`. Raises ValueError only for a record that breaks Record's own limits."""
        with self._storage:
            self._refresh()
            fits = self._change(key, self._packer.pack(record))
            self._write()
        return fits

    def drop(self, key: str) -> None:
        with self._storage:
            self._refresh()
            self._change(key, None)
            self._write()

    def rest(self) -> None:
        """Do what needs an erase, now that a flicker of the panel disturbs nobody."""
        with self._storage:
            self._refresh()
            if self._end > max(SIZE - RESERVE, self._size() + RESERVE // 2):
                self._outdated = True
            self._write(resting=True)

    def _size(self) -> int:
        """Of the values when they are written afresh."""
        size = log.HEADER_SIZE
        for key, value in self._values.items():
            size += log.OVERHEAD + len(key.encode()) + len(value)
        return size

    def _refresh(self) -> None:
        """Read the storage if another window may have written it, keeping our own changes."""
        if self._known and self._storage.kind != ATOMIC:
            return
        try:
            stored = self._storage.read()
            image = stored.rstrip(log.BLANK)
            if self._known and image == self._image:
                return
            values, state = modules.borrow("firmware.saves.parser").parse(image)
        except (OSError, MemoryError):
            self._known = False
            self._report(FAILED)
            return
        if state >= log.DAMAGED:  # What we hold is then better than what was read.
            self._unsaved.update(self._values)
        for key in self._unsaved:
            values.pop(key, None)
            if key in self._values:
                values[key] = self._values[key]
        self._values = values
        self._known = True
        self._newer = state == log.NEWER
        self._end, self._named = 0, ""
        kind = self._storage.kind
        if kind == ATOMIC:
            self._image = image
        elif kind == APPENDING and state == log.SOUND and b"\0" not in stored[len(image) :]:
            self._end = len(image)
        if self._newer:
            self._report(NEWER)
        elif not self._outdated:
            self.trouble = None
        if state == log.DAMAGED:
            self.notice = DAMAGED
            self._outdated = True

    def _change(self, key: str, value: bytes | None) -> bool:
        """Change a value in memory, and by an append where that is possible."""
        old = self._values.get(key)
        if value == old and self._known:
            return True
        if value is None:
            self._values.pop(key, None)
        else:
            growth = len(value) + (log.OVERHEAD + len(key.encode()) if old is None else -len(old))
            if growth > 0 and self._size() + growth > CAPACITY:
                if key != self._refused:
                    self._refused, self.notice = key, FULL
                return False
            self._values[key] = value
        if key == self._refused:
            self._refused = ""
        if self._end and not self._outdated:
            entry = log.entry(key, value, old or b"", key == self._named)
            if self._end + len(entry) <= SIZE:
                try:
                    self._storage.append(self._end, entry)
                    self._end += len(entry)
                    self._named = key
                    return True
                except OSError:
                    self._end = 0  # Part of it may be there; writing afresh mends that.
        self._unsaved.add(key)
        self._outdated = True
        return True

    def _write(self, resting: bool = False) -> None:
        """Write all the values afresh, if that is needed and this is the time for it."""
        kind = self._storage.kind
        if not self._outdated or not self._known or self._newer:
            return
        # Flash that has failed once is not worn further for every move.
        if not resting and (kind == ERASING or (kind == APPENDING and self.trouble)):
            return
        size = self._size()
        if size > SIZE:  # With what another window added while we could not write.
            self._report(FULL)
            return
        try:
            parts = [log.header(size)]
            for key in sorted(self._values):
                parts.append(log.entry(key, self._values[key]))
            if kind != ATOMIC:
                self._storage.replace_with(parts)
            else:
                image = b"".join(parts)
                self._storage.replace(image)
                self._image = image
        except (OSError, MemoryError):
            self._end = 0
            self._report(FAILED)
            return
        self._end, self._named = size if kind == APPENDING else 0, ""
        self._unsaved.clear()
        self._outdated = False
        self.trouble = None

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = self.notice = trouble
