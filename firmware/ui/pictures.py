"""The pictures of menu rows and results, which are drawn in pictures.txt.

A picture is eight bytes: seven columns of bits, as `stamp` takes them, and then its colour.
"""

from __future__ import annotations

from firmware.data import folder_of

SIZE = 7

with open(folder_of(__file__) + "/pictures.bin", "rb") as _file:
    _pages = _file.read().split(b"\xff")
del _file


def tag_of(key: str) -> bytes:
    """Three bytes that stand for a key, in a third of its room. Only the first has its top bit."""
    name = key.encode()
    return bytes((128 | sum(name) & 63, sum(name[-3:]) & 127, sum(name[:2]) + 7 * len(name) & 127))


def picture_of(key: str, otherwise: str = "game") -> bytes:
    """With no `otherwise`, a key that has no picture gives no bytes."""
    tag = tag_of(key)
    page = _pages[tag[0] % len(_pages)]
    at = page.find(tag) + 3
    if at > 2:
        return page[at : at + SIZE + 1]
    return picture_of(otherwise, "") if otherwise else b""
