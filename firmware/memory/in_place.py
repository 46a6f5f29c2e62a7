"""A value that is left where it lies in the storage, and so takes none of the heap."""

from __future__ import annotations

from firmware.memory.pieces import PIECE, Bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class InPlace(Bytes):
    """All that one entry holds. It cannot be changed, and is good until the storage is replaced."""

    def __init__(self, read: Callable[[int, int], bytes], start: int, length: int) -> None:
        self._read = read
        self.start = start
        self._length = length

    @property
    def pieces(self) -> list[Any]:  # type: ignore[override]
        return self.spans(0, self._length)

    def spans(self, start: int, end: int) -> list[Any]:
        spans, end = [], self.start + min(end, self._length)
        for at in range(self.start + start, end, PIECE):
            spans.append(bytearray(self._read(at, min(at + PIECE, end))))
        return spans

    def _empty(self) -> Bytes:
        return Bytes()
