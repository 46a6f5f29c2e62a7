"""A board's table of names, which keeps every name and short string ever imported.

It grows in steps, each one block: 4 KB at about 630 names, 8 KB at 1,270, and 16 KB at 2,550.
A worn heap has no such block. So the first step is taken at start-up, the second then or never, and
the third never.
"""

from __future__ import annotations

import gc

from firmware.data import folder_of

_PAST_4_KB, _PAST_8_KB = 640, 1280


def count() -> int:
    """Beyond the built-in ones, or 0 on the desktop. A name's `id` goes up with its place."""
    if not hasattr(gc, "mem_free"):
        return 0
    before = _id_of_new_name()
    last = _id_of_new_name()
    return (last - id("firmware")) // (last - before)  # That name is among the first.


def grow(few: bool) -> None:
    """Fill the table past a step, as far as can be with names that it would get anyway."""
    wanted = _PAST_4_KB if few else _PAST_8_KB
    try:
        with open(folder_of(__file__) + "/names.txt") as coming:
            for _ in range(count(), wanted):
                hasattr(gc, coming.readline()[:-1])  # Looking a name up enters it in the table.
    except OSError:
        pass  # Only a compiled drive has the list.
    for number in range(count() or wanted, wanted):
        hasattr(gc, str(number))


def _id_of_new_name() -> int:
    number = 0
    # Two equal strings are one object only if they are in the table.
    while id(name := "#" + str(number)) == id("#" + str(number)):
        number += 1
    hasattr(gc, name)
    return id("#" + str(number))
