"""Reads the stored bytes. A board does so once, and then drops this module."""

from __future__ import annotations

from binascii import crc32

from firmware.memory.heap import collect
from firmware.memory.in_place import InPlace
from firmware.memory.pieces import PIECE, Bytes
from firmware.saves.log import (
    BLANK,
    CHECK_BITS,
    CHECK_MARK,
    CHECK_SIZE,
    DAMAGED,
    DROPPED,
    HEADER_SIZE,
    MAGIC,
    MORE,
    NEWER,
    SOUND,
    TORN,
    VERSION,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_NAMED_HEAD = 5  # The bytes of a named entry before its key.


def gather(parts: Iterable[bytes]) -> tuple[Bytes, bool]:
    """A storage's image without its trailing blanks, and whether those are all erased bytes."""
    image, erased = Bytes(), True
    for part in parts:
        image.extend(part)
    while image.pieces:
        last = bytes(image.pieces[-1])
        used = len(last.rstrip(BLANK))
        erased = erased and b"\0" not in last[used:]
        del image[(len(image.pieces) - 1) * PIECE + used :]
        if used:
            break
    return image, erased


def values_in(
    image: Bytes, read: Callable[[int, int], bytes] | None = None
) -> tuple[dict[str, Bytes], int]:
    """The values that can be trusted, and the state of an image without its trailing blanks.

    Given a way to `read` the storage again, a value that one entry holds is left there.
    """
    size, at, key = len(image), HEADER_SIZE, ""
    head = image.read(0, at)
    marked = size >= at and head[:3] == MAGIC and head[3] ^ head[6] == 0xFF
    if marked and head[3] > VERSION:
        return {}, NEWER
    written = int.from_bytes(head[4:6], "little")
    state = SOUND if not size or (marked and size >= written) else DAMAGED
    # A bad entry may have changed any value, so nothing after it extends what came before it.
    before: dict[str, Bytes] = {}
    since: dict[str, Bytes] = {}
    while at < size:
        head = image.read(at, at + _NAMED_HEAD)
        tag = head[0]
        if tag >= MORE:
            start, end = at + 1, at + 1 + tag - MORE
        else:
            start = at + _NAMED_HEAD + tag
            end = start + int.from_bytes(head[1:3], "little")
        if not _passes(image, at, end):
            # A power cut spoils only the last entry, and only one that was appended.
            state = state or (TORN if at >= written and end + CHECK_SIZE >= size else DAMAGED)
            before.update(since)
            since = {}
            at += 1
            while at < size and image.read(at + 3, at + _NAMED_HEAD) != b"\0\0":
                at += 1  # To the next entry that may keep nothing.
            continue
        if tag < MORE:
            kept = head[3] | head[4] << 8
            try:
                key = image.read(at + _NAMED_HEAD, start).decode()
            except ValueError:
                return {}, DAMAGED
            state = state and DAMAGED
            if kept == DROPPED:
                before.pop(key, None)
                since.pop(key, None)
            elif read and not kept:
                since[key] = InPlace(read, start, end - start)
                start = end
            elif not kept or key in since:
                since[key] = since[key].first(kept) if kept else Bytes()
        if key in since and start < end:
            if isinstance(since[key], InPlace):
                since[key] = since[key].first(len(since[key]))
            for span in image.spans(start, end):
                since[key].extend(span)
        at = end + CHECK_SIZE
    before.update(since)
    return _side_by_side(before, read) if read else before, state


def _side_by_side(values: dict[str, Bytes], read: Callable[[int, int], bytes]) -> dict[str, Bytes]:
    """A copy. Made among garbage, the values lie all over a board's heap, and split every hole."""
    collect()
    copies: dict[str, Bytes] = {}
    for key, value in values.items():
        if isinstance(value, InPlace):
            copy: Bytes = InPlace(read, value.place().start, len(value))
        else:
            copy = Bytes()
            for piece in value.pieces:
                copy.extend(piece)
        copies[bytearray(key.encode()).decode()] = copy  # Bytes would share the key's own letters.
    return copies


def _passes(image: Bytes, start: int, end: int) -> bool:
    if end + CHECK_SIZE > len(image):
        return False
    check = 0
    for span in image.spans(start, end):
        check = crc32(span, check)
    stored = int.from_bytes(image.read(end, end + CHECK_SIZE), "little")
    return stored == check & CHECK_BITS | CHECK_MARK


def parse(image: bytes) -> tuple[dict[str, bytes], int]:
    """As `values_in`, in whole blocks."""
    values, state = values_in(Bytes(image))
    return {key: value.read() for key, value in values.items()}, state
