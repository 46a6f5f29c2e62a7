"""The pictures of menu rows and results, which are drawn in pictures.txt.

A picture is eight bytes: seven columns of bits, as `stamp` takes them, and then its colour.
"""

from __future__ import annotations

from firmware.data import folder_of

SIZE = 7
PAGES = 4  # A board searches one of them, at 3 µs a byte.

# Each page follows its length. A worn heap has no hole for the whole file.
with open(folder_of(__file__) + "/pictures.bin", "rb") as _file:
    _pages = [_file.read(_file.read(1)[0]) for _ in range(PAGES)]
del _file


def tag_of(key: str) -> bytes:
    """Three bytes that stand for a key, in a third of its room. Only the first has its top bit."""
    name = key.encode()
    return bytes((128 | sum(name) & 63, sum(name[-3:]) & 127, sum(name[:2]) + 7 * len(name) & 127))


def picture_of(key: str, otherwise: str = "game") -> bytes:
    """With no `otherwise`, a key that has no picture gives no bytes."""
    tag = tag_of(key)
    page = _pages[tag[0] % PAGES]
    at = page.find(tag) + 3
    if at > 2:
        return page[at : at + SIZE + 1]
    return picture_of(otherwise, "") if otherwise else b""
