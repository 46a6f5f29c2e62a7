"""The stored bytes: a header, then checked entries, each of which changes one key's value."""

from __future__ import annotations

from binascii import crc32
from struct import pack

from firmware.memory.pieces import PIECE, Bytes
from firmware.saves.packer import POSITION_CHECK_SIZE

MAGIC = b"DOT"
VERSION = 3
HEADER_SIZE = 7
CHECK_SIZE = 3
OVERHEAD = 8  # Of an entry that names its key.
BLANK = b"\xff\x00"

SOUND, TORN, DAMAGED, NEWER = range(4)

MORE = 0x80  # Plus a length, starts an entry that adds to the last key's value.
DROPPED = 0xFFFF
# A check never ends in a blank byte, so an entry that was cut short cannot pass.
CHECK_BITS = 0x3FFFFF
CHECK_MARK = 0x400000


def header(size: int) -> bytes:
    """The start of `size` bytes that are written at once."""
    # A cut write or erase errs in one direction only, so it cannot forge both version bytes.
    return MAGIC + pack("<BHB", VERSION, size, VERSION ^ 0xFF)


def checksum(parts: list[bytes]) -> int:
    check = 0
    for part in parts:
        check = crc32(part, check)
    return check


def entry_parts(
    key: str, value: Bytes | None, old: Bytes | None = None, named_last: bool = False
) -> list[bytes]:
    """An entry that turns `old` into `value`, or drops the key, which has 1 to 127 bytes."""
    kept, size, parts = DROPPED, 0, []
    if value is not None:
        kept = min(len(old), len(value)) if old else 0
        if old and old.first(kept) != value.first(kept):
            kept = max(kept - POSITION_CHECK_SIZE, 0)  # A record's end changes with each move.
            kept *= old.first(kept) == value.first(kept)
        size = len(value) - kept
        parts = value.spans(kept, kept + size) if kept else value.pieces[:]
    if named_last and old and kept == len(old) and MORE + size < 0xFF:
        parts.insert(0, pack("B", MORE + size))
    else:
        name = key.encode()
        parts.insert(0, pack("<BHH", len(name), size, kept) + name)
    parts.append((checksum(parts) & CHECK_BITS | CHECK_MARK).to_bytes(CHECK_SIZE, "little"))
    return parts if size > PIECE else [b"".join(parts)]
