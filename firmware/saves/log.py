"""The stored bytes: a header, then checked entries, each of which changes one key's value."""

from __future__ import annotations

from binascii import crc32
from struct import pack, unpack_from

MAGIC = b"DOT"
VERSION = 1
HEADER_SIZE = 7
OVERHEAD = 8  # Of an entry that names its key.
LONGEST = 126  # Of a key, and of the data in an entry that names none.
BLANK = b"\xff\x00"

SOUND, TORN, DAMAGED, NEWER = range(4)

_MORE = 0x80
_DROPPED = 0xFFFF
# A check never ends in a blank byte, so an entry that was cut short cannot pass.
_CHECK_BITS = 0x3FFFFF
_CHECK_MARK = 0x400000


def header(size: int) -> bytes:
    """The start of `size` bytes that are written at once."""
    # A cut write or erase errs in one direction only, so it cannot forge both version bytes.
    return MAGIC + pack("<BBH", VERSION, VERSION ^ 0xFF, size)


def entry(key: str, value: bytes | None, old: bytes = b"", named_last: bool = False) -> bytes:
    """The shortest entry that turns `old` into `value`, or drops the key."""
    if value is None:
        kept, data = _DROPPED, b""
    else:
        kept = min(len(old), len(value))
        if old[:kept] != value[:kept]:
            kept = 0
        data = value[kept:]
    if named_last and 0 < kept == len(old) and len(data) <= LONGEST:
        body = pack("B", _MORE + len(data)) + data
    else:
        name = key.encode()
        body = pack("<BHH", len(name), len(data), kept) + name + data
    return body + (crc32(body) & _CHECK_BITS | _CHECK_MARK).to_bytes(3, "little")


def parse(image: bytes) -> tuple[dict[str, bytes], int]:
    """The values up to the first bad entry, and the state of an image without trailing blanks."""
    values: dict[str, bytes] = {}
    if len(image) < 5 or image[:3] != MAGIC or image[3] ^ image[4] != 0xFF:
        return values, DAMAGED if image else SOUND
    if image[3] != VERSION:
        return values, NEWER if image[3] > VERSION else DAMAGED
    size, at, key = len(image), HEADER_SIZE, ""
    number = int.from_bytes
    end = at
    while at < size:
        tag = image[at]
        if tag >= _MORE:
            end = at + 1 + tag - _MORE
        else:
            end = at + 5 + tag + number(image[at + 1 : at + 3], "little")
        check = number(image[end : end + 3], "little")
        if check != crc32(image[at:end]) & _CHECK_BITS | _CHECK_MARK:
            break
        try:
            if tag >= _MORE:
                values[key] += image[at + 1 : end]
            else:
                (kept,) = unpack_from("<H", image, at + 3)
                key = image[at + 5 : at + 5 + tag].decode()
                old = values.pop(key, b"")
                if kept != _DROPPED:
                    values[key] = old[:kept] + image[at + 5 + tag : end]
        except (KeyError, ValueError):
            return values, DAMAGED
        at = end + 3
    if at > size or at < number(image[5:HEADER_SIZE], "little"):
        return values, DAMAGED
    if at == size:
        return values, SOUND
    # A power cut spoils only the last entry: after that, nothing was written.
    return values, TORN if size <= end + 3 else DAMAGED
