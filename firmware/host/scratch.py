"""The saves of a host's session, which stay in memory, so that the board's own are untouched."""

from __future__ import annotations

from firmware.memory.pieces import Bytes
from hal.storage import FRAGILE, SIZE, Storage, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Scratch(Storage):
    kind = FRAGILE  # So as to be written seldom: for that moment, the heap holds two copies.

    def __init__(self, data: Bytes) -> None:
        self._data = data

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        return self._data.read(start, end)

    def replace(self, parts: Iterable[bytes]) -> None:
        data = Bytes()
        for part in parts:
            data.extend(part)
        checked(len(data))
        self._data = data

    def append(self, offset: int, data: bytes) -> None:
        """A timed session gives this the board's kind. What it appends is never read again."""
