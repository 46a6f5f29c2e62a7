"""Reads the stored bytes. A board does so once, and then drops this module."""

from __future__ import annotations

from binascii import crc32
from struct import unpack

from firmware.memory.heap import collect
from firmware.memory.in_place import InPlace
from firmware.memory.modules import load
from firmware.memory.pieces import PIECE, Bytes
from firmware.model.record import COUNTED, HANDMADE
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
from firmware.saves.packer import HEAD, HEAD_SIZE
from hal.storage import APPENDING, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hal.storage import Storage

    Read = Callable[[int, int], bytes]

_NAMED_HEAD = 5  # The bytes of a named entry before its key.
_PLAYED = ("game", "slot", "score")  # The kinds of key that hold what was played.
_SCORE_SIZE = 8  # The key of a match that is being ended may follow.


def read_from(storage: Storage, whole: bytes | None) -> tuple[dict[str, Bytes], int, int]:
    """The values, the state, and where an entry can be appended, or else SIZE.

    Unless the `whole` of it is given, a value that one entry holds is left in the storage.
    """
    read = storage.read if whole is None else lambda start, end: whole[start:end]
    size, erased = SIZE, storage.kind == APPENDING
    while size:
        size -= 2 * PIECE
        last = read(size, size + 2 * PIECE)
        used = len(last.rstrip(BLANK))
        erased = erased and b"\0" not in last[used:]
        if used:
            size += used
            break
    values, state = _values_in(read, size, whole is None)
    if erased and size <= HEADER_SIZE and state == DAMAGED:
        state = TORN  # As the very first change was appended.
    return values, state, size if erased and state == SOUND else SIZE


def _values_in(read: Read, size: int, in_place: bool) -> tuple[dict[str, Bytes], int]:
    """The values that can be trusted, and the state of that many bytes, the last not blank."""
    at, key = HEADER_SIZE, ""
    head = read(0, at)
    marked = size >= at and head[:3] == MAGIC and head[3] ^ head[6] == 0xFF
    if marked and head[3] > VERSION:
        return {}, NEWER
    old = marked and head[3] < 3
    written = int.from_bytes(head[4:6], "little")
    state = SOUND if not size or (marked and size >= written) else DAMAGED
    # A bad entry may have changed any value, so nothing after it extends what came before it.
    before: dict[str, Bytes] = {}
    since: dict[str, Bytes] = {}
    while at < size:
        head = read(at, min(at + _NAMED_HEAD, size))
        tag = head[0]
        if tag >= MORE:
            start, end = at + 1, at + 1 + tag - MORE
        else:
            start = at + _NAMED_HEAD + tag
            end = start + int.from_bytes(head[1:3], "little")
        if end + CHECK_SIZE > size or not _passes(read, at, end):
            # A power cut spoils only the last entry, and only one that was appended.
            state = state or (TORN if at >= written and end + CHECK_SIZE >= size else DAMAGED)
            before.update(since)
            since = {}
            at += 1
            while at < size and read(at + 3, at + _NAMED_HEAD) != b"\0\0":
                at += 1  # To the next entry that may keep nothing.
            continue
        if tag < MORE:
            kept = head[3] | head[4] << 8
            try:
                key = read(at + _NAMED_HEAD, start).decode()
            except ValueError:
                return {}, DAMAGED
            state = state and DAMAGED
            if kept == DROPPED:
                before.pop(key, None)
                since.pop(key, None)
            elif in_place and not kept:
                since[key] = InPlace(read, start, end - start)
                start = end
            elif not kept or key in since:
                since[key] = since[key].first(kept) if kept else Bytes()
        if key in since and start < end:
            if isinstance(since[key], InPlace):
                since[key] = since[key].first(len(since[key]))
            for piece in range(start, end, PIECE):
                since[key].extend(read(piece, min(piece + PIECE, end)))
        at = end + CHECK_SIZE
    before.update(since)
    if _mend(before, old):
        state = state or TORN  # So that nothing is appended to what is stored unmended.
    return _side_by_side(before, read) if in_place else before, state


def _mend(values: dict[str, Bytes], old: bool) -> bool:
    """Give records the notes that a power cut, or an `old` version, left out. True if it did."""
    mended, counted = False, []
    for key in list(values):
        if key.startswith("score:") and len(values[key]) > _SCORE_SIZE:
            counted.append(values[key].read(_SCORE_SIZE))
            values[key], mended = values[key].first(_SCORE_SIZE), True
    for key in list(values):
        value = values[key]
        note = COUNTED * (key.encode() in counted) | HANDMADE * (old and _set_by_hand(values, key))
        if note and value:
            values[key], mended = Bytes((value[0] | note,)), True
            for span in value.spans(1, len(value)):
                values[key].extend(span)
    return mended


def _set_by_hand(values: dict[str, Bytes], key: str) -> bool:
    """Of a match with no moves. Versions 1 and 2 stored a game's options as each match began."""
    options = values.get("options" + key[4:]) if key.startswith("game:") else None
    if not options or len(values[key]) < HEAD_SIZE:
        return False
    chosen, (_, name, setup) = options.read(), unpack(HEAD, values[key].read(0, HEAD_SIZE))
    by_hand = b"setup=own" in chosen or chosen[3:] == b"\1"
    return by_hand and len(values[key]) == HEAD_SIZE + name + setup


def _side_by_side(values: dict[str, Bytes], read: Read) -> dict[str, Bytes]:
    """A copy. Made among garbage, the values lie all over a board's heap, and split every hole."""
    collect()
    copies: dict[str, Bytes] = {}
    for key, value in values.items():
        if isinstance(value, InPlace):
            copy: Bytes = InPlace(read, value.start, len(value))
        else:
            copy = Bytes()
            for piece in value.pieces:
                copy.extend(piece)
        copies[bytearray(key.encode()).decode()] = copy  # Bytes would share the key's own letters.
    return copies


def _passes(read: Read, start: int, end: int) -> bool:
    check = 0
    for at in range(start, end, PIECE):
        check = crc32(read(at, min(at + PIECE, end)), check)
    stored = int.from_bytes(read(end, end + CHECK_SIZE), "little")
    return stored == check & CHECK_BITS | CHECK_MARK


def parse(image: bytes) -> tuple[dict[str, bytes], int]:
    """The values in whole blocks, and the state, of an image without its trailing blanks."""
    values, state = _values_in(lambda start, end: image[start:end], len(image), False)
    return {key: value.read() for key, value in values.items()}, state


def note_changes(
    image: bytes,
    values: dict[str, Bytes],
    foreign: set[str],
    unsaved: dict[str, Bytes | None],
    taken_over: dict[str, bytes | None],
) -> None:
    """What others have played since `image` was stored outweighs what we have failed to write."""
    before = parse(image.rstrip(BLANK))[0]
    changed = [key for key in before if key not in values]
    changed += [key for key in values if values[key].read() != before.get(key)]
    if before:
        ours = {key: before[key] for key in changed if key in before and key not in foreign}
        ended = values["ended"].read() if "ended" in changed and "ended" in values else b""
        load("firmware.saves.taken_over").note(taken_over, ours, ended)
    for key in changed:
        if key not in values:
            foreign.discard(key)
        elif key.split(":")[0] in _PLAYED:
            foreign.add(key)
            unsaved.pop(key, None)
