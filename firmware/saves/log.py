"""The stored bytes: a header, then checked entries, each of which changes one key's value."""

from __future__ import annotations

from binascii import crc32
from struct import pack

MAGIC = b"DOT"
VERSION = 1
HEADER_SIZE = 7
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


def entry(key: str, value: bytes | None, old: bytes = b"", named_last: bool = False) -> bytes:
    """An entry that turns `old` into `value`, or drops the key, which has 1 to 127 bytes."""
    if value is None:
        kept, data = DROPPED, b""
    else:
        kept = min(len(old), len(value))
        if old[:kept] != value[:kept]:
            kept = 0
        data = value[kept:]
    if named_last and 0 < kept == len(old) and MORE + len(data) < 0xFF:
        body = pack("B", MORE + len(data)) + data
    else:
        name = key.encode()
        body = pack("<BHH", len(name), len(data), kept) + name + data
    return body + (crc32(body) & CHECK_BITS | CHECK_MARK).to_bytes(3, "little")
