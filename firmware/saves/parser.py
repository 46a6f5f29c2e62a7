"""Reads the stored bytes. A board does so once, and then drops this module."""

from __future__ import annotations

from binascii import crc32

from firmware.saves.log import (
    CHECK_BITS,
    CHECK_MARK,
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
        if tag >= MORE:
            end = at + 1 + tag - MORE
        else:
            end = at + 5 + tag + int.from_bytes(image[at + 1 : at + 3], "little")
        if end + 3 > size or crc32(image[at:end]) & CHECK_BITS != CHECK_MARK ^ (
            image[end] | image[end + 1] << 8 | image[end + 2] << 16
        ):
            # A power cut spoils only the last entry, and only one that was appended.
            state = state or (TORN if at >= written and end + 3 >= size else DAMAGED)
            before.update(since)
            since = {}
            at = image.find(b"\0\0", at + 4) - 3  # The next entry that may keep nothing.
            continue
        if tag < MORE:
            kept = image[at + 3] | image[at + 4] << 8
            try:
                key = image[at + 5 : at + 5 + tag].decode()
            except ValueError:
                return {}, DAMAGED
            state = state and DAMAGED
            if kept == DROPPED:
                before.pop(key, None)
                since.pop(key, None)
            elif not kept or key in since:
                since[key] = since.get(key, bytearray())[:kept] + image[at + 5 + tag : end]
        elif key in since:
            since[key].extend(image[at + 1 : end])
        at = end + 3
    before.update(since)
    return dict(zip(before, map(bytes, before.values()))), state  # A comprehension is a frame.
