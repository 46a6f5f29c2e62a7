"""Hard's first moves, read straight from book.bin so that they take no heap.

The file is sorted records of three sets of cells: the mover's stones, the other side's, and the
moves to choose from. `python -m dotcade.engines.four_book` writes it.
"""

import struct

from firmware.data import folder_of

PATH = folder_of(__file__) + "/book.bin"
RECORD = "<3I"
MOST_STONES = 3


def look_up(own: int, theirs: int) -> int:
    """The moves for a position in its standard form; none if the book lacks it."""
    record = bytearray(struct.calcsize(RECORD))
    with open(PATH, "rb") as file:
        low, high = 0, file.seek(0, 2) // len(record)
        while low < high:
            middle = (low + high) // 2
            file.seek(middle * len(record))
            file.readinto(record)
            entry: tuple[int, ...] = struct.unpack(RECORD, record)
            if entry[:2] == (own, theirs):
                return entry[2]
            if entry < (own, theirs):
                low = middle + 1
            else:
                high = middle
    return 0
