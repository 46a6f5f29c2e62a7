"""A board's table of names, which keeps every name and short string ever imported.

It grows in steps, each one block: 8 KB at about 1,270 names, and 16 KB at about 2,550. A worn
heap has no such block, so the first step is taken at start-up or never, and the second never.
"""

from __future__ import annotations

import gc

_FIRST_STEP = 1280


def count() -> int:
    """Beyond the built-in ones, or 0 on the desktop. A name's `id` goes up with its place."""
    if not hasattr(gc, "mem_free"):
        return 0
    before = _id_of_new_name()
    last = _id_of_new_name()
    return (last - id("firmware")) // (last - before)  # That name is among the first.


def take_first_step() -> None:
    for number in range(count() or _FIRST_STEP, _FIRST_STEP):
        hasattr(gc, str(number))  # Looking a name up enters it in the table.


def _id_of_new_name() -> int:
    number = 0
    # Two equal strings are one object only if they are in the table.
    while id(name := "#" + str(number)) == id("#" + str(number)):
        number += 1
    hasattr(gc, name)
    return id("#" + str(number))
