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

_MORE = 0x80  # Plus a length, starts an entry that adds to the last key's value.
_DROPPED = 0xFFFF
# A check never ends in a blank byte, so an entry that was cut short cannot pass.
_CHECK_BITS = 0x3FFFFF
_CHECK_MARK = 0x400000


def header(size: int) -> bytes:
    """The start of `size` bytes that are written at once."""
    # A cut write or erase errs in one direction only, so it cannot forge both version bytes.
    return MAGIC + pack("<BHB", VERSION, size, VERSION ^ 0xFF)


def entry(key: str, value: bytes | None, old: bytes = b"", named_last: bool = False) -> bytes:
    """An entry that turns `old` into `value`, or drops the key, which has 1 to 127 bytes."""
    if value is None:
        kept, data = _DROPPED, b""
    else:
        kept = min(len(old), len(value))
        if old[:kept] != value[:kept]:
            kept = 0
        data = value[kept:]
    if named_last and 0 < kept == len(old) and _MORE + len(data) < 0xFF:
        body = pack("B", _MORE + len(data)) + data
    else:
        name = key.encode()
        body = pack("<BHH", len(name), len(data), kept) + name + data
    return body + (crc32(body) & _CHECK_BITS | _CHECK_MARK).to_bytes(3, "little")


def parse(image: bytes) -> tuple[dict[str, bytes], int]:
    """The values that can be trusted, and the state of an image without its trailing blanks."""
    size, at, key = len(image), HEADER_SIZE, ""
    marked = size >= at and image[:3] == MAGIC and image[3] ^ image[6] == 0xFF
    if marked and image[3] > VERSION:
        return {}, NEWER
    written = int.from_bytes(image[4:6], "little")
    state = SOUND if not size or (marked and size >= written) else DAMAGED
    # A bad entry may have changed any value, so nothing after it extends what came before it.
    before: dict[str, bytearray] = {}
    since: dict[str, bytearray] = {}
    while 0 < at < size:
        tag = image[at]
        if tag >= _MORE:
            end = at + 1 + tag - _MORE
        else:
            end = at + 5 + tag + int.from_bytes(image[at + 1 : at + 3], "little")
        if end + 3 > size or crc32(image[at:end]) & _CHECK_BITS != _CHECK_MARK ^ (
            image[end] | image[end + 1] << 8 | image[end + 2] << 16
        ):
            # A power cut spoils only the last entry, and only one that was appended.
            state = state or (TORN if at >= written and end + 3 >= size else DAMAGED)
            before.update(since)
            since = {}
            at = image.find(b"\0\0", at + 4) - 3  # The next entry that may keep nothing.
            continue
        if tag < _MORE:
            kept = image[at + 3] | image[at + 4] << 8
            try:
                key = image[at + 5 : at + 5 + tag].decode()
            except ValueError:
                return {}, DAMAGED
            state = state and DAMAGED
            if kept == _DROPPED:
                before.pop(key, None)
                since.pop(key, None)
            elif not kept or key in since:
                since[key] = since.get(key, bytearray())[:kept] + image[at + 5 + tag : end]
        elif key in since:
            since[key].extend(image[at + 1 : end])
        at = end + 3
    before.update(since)
    return dict(zip(before, map(bytes, before.values()))), state  # A comprehension is a frame.
