"""How much of a small heap an action game's painter may take."""

from __future__ import annotations

from firmware.memory.heap import free

_FOR_SAVING = 14_000  # A game that leaves less is painted slowly rather than not saved.


def room_to_paint() -> int | None:
    left = free()
    return None if left is None else left - _FOR_SAVING
