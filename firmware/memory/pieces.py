"""Sequences that grow in small pieces, since a worn heap has no large block to give."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

PIECE = 128  # Items.


class Numbers:
    """Numbers from 0 to 65535. It reads as a list does, but changes only at its end.

    Every piece but the last is full. A full piece never changes, so copies share those.
    """

    def __init__(self, items: Any = ()) -> None:
        self.pieces: list[Any] = []
        self._length = 0
        self.extend(items)

    def _piece(self, items: Any) -> Any:
        return array("H", items)

    def _empty(self) -> Any:
        return type(self)()

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        if not -self._length <= index < self._length:
            raise IndexError(index)
        index %= self._length
        return self.pieces[index // PIECE][index % PIECE]

    def __iter__(self) -> Iterator[int]:
        for piece in self.pieces:
            yield from piece

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Numbers):
            return len(self) == len(other) and self.pieces == other.pieces
        return isinstance(other, list) and list(self) == other

    def __repr__(self) -> str:
        return repr(list(self))

    def append(self, item: int) -> None:
        if self._length % PIECE:
            self.pieces[-1].append(item)
        else:
            self.pieces.append(self._piece((item,)))
        self._length += 1

    def extend(self, items: Any) -> None:
        """Takes anything that can be sliced."""
        at = 0
        while at < len(items):
            room = -self._length % PIECE
            piece = self._piece(items[at : at + (room or PIECE)])
            if room:
                self.pieces[-1].extend(piece)
            else:
                self.pieces.append(piece)
            at += len(piece)
            self._length += len(piece)

    def pop(self) -> int:
        item: int = self[-1]
        del self[self._length - 1 :]
        return item

    def __delitem__(self, tail: slice) -> None:
        """Only as `del series[count:]`."""
        kept = self.first(tail.start)
        self.pieces, self._length = kept.pieces, len(kept)

    def first(self, count: int) -> Self:
        """A copy of up to this many items."""
        copy: Self = self._empty()
        pieces = self.pieces
        count = copy._length = min(count, self._length)
        copy.pieces = pieces[: count // PIECE]
        if count % PIECE:
            copy.pieces.append(pieces[count // PIECE][: count % PIECE])
        return copy


class Bytes(Numbers):
    """Numbers from 0 to 255."""

    def _piece(self, items: Any) -> Any:
        return bytearray(items)

    def spans(self, start: int, end: int) -> list[Any]:
        """The bytes between two places, in pieces."""
        spans = self.pieces[start // PIECE : (end + PIECE - 1) // PIECE]
        if spans:
            # The end is cut first, since both may lie in one piece.
            if end % PIECE and end < self._length:
                spans[-1] = spans[-1][: end % PIECE]
            if start % PIECE:
                spans[0] = spans[0][start % PIECE :]
        return spans

    def read(self, start: int = 0, end: int | None = None) -> bytes:
        """In one block, so for a board keep it short."""
        return b"".join(self.spans(start, self._length if end is None else end))


def copy_of(moves: list[int] | Numbers) -> Numbers:
    return moves.first(len(moves)) if isinstance(moves, Numbers) else Numbers(moves)
