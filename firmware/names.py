"""A board's table of names, which keeps every name and short string ever imported.

It grows in steps, each one block: 4 KB at about 630 names, 8 KB at 1,270, and 16 KB at 2,550.
A worn heap has no 8 KB, so that step is taken at start-up or never, and the next never. A small
heap soon has no 4 KB either.
"""

from __future__ import annotations

import gc

_PAST_4_KB, _PAST_8_KB = 640, 1280


def count() -> int:
    """Beyond the built-in ones, or 0 on the desktop. A name's `id` goes up with its place."""
    if not hasattr(gc, "mem_free"):
        return 0
    before = _id_of_new_name()
    last = _id_of_new_name()
    return (last - id("firmware")) // (last - before)  # That name is among the first.


def grow(short_of_heap: bool) -> None:
    """A board that is short of heap restarts after each match, and so meets fewer names."""
    wanted = _PAST_4_KB if short_of_heap else _PAST_8_KB
    for number in range(count() or wanted, wanted):
        hasattr(gc, str(number))  # Looking a name up enters it in the table.


def _id_of_new_name() -> int:
    number = 0
    # Two equal strings are one object only if they are in the table.
    while id(name := "#" + str(number)) == id("#" + str(number)):
        number += 1
    hasattr(gc, name)
    return id("#" + str(number))
