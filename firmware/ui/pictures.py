"""The pictures of menu rows and results, which are drawn in pictures.txt.

A picture is eight bytes: seven columns of bits, as `stamp` takes them, and then its colour.
"""

from __future__ import annotations

from firmware.data import folder_of

SIZE = 7

with open(folder_of(__file__) + "/pictures.bin", "rb") as _file:
    _pages = _file.read().split(b"\xff")
del _file


def picture_of(key: str, otherwise: str = "game") -> bytes:
    """With no `otherwise`, a key that has no picture gives no bytes."""
    name = key.encode()
    page = _pages[sum(name) % len(_pages)]
    at = page.find(b"\x80" + name + b"\x81")
    if at < 0:
        return picture_of(otherwise, "") if otherwise else b""
    at += len(name) + 2
    return page[at : at + SIZE + 1]
