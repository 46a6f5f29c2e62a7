"""Tells a scene which of the last frame's images it can paint again."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Memo:
    """What each call made of its arguments in the last frame, in the order of the calls."""

    def __init__(self) -> None:
        self._entries: list[list[Any]] = []
        self.count = 0

    def recall(self, what: Any, detail: int) -> list[Any]:
        """A list whose first item is what was made, or None if that is yet to be put there."""
        entries = self._entries
        if self.count == len(entries):
            entries.append([None, None, None])
        entry = entries[self.count]
        self.count += 1
        if not (what == entry[1] and detail == entry[2]):
            entry[0], entry[2] = None, detail
            entry[1] = what[:] if type(what) is list else what  # It may be changed in place.
        return entry


def is_unchanged(sprites: Any, copy: dict[Any, Any]) -> bool:
    """Not `==`, which takes an ordered dict a millisecond."""
    if not isinstance(sprites, dict) or len(sprites) != len(copy):
        return False
    for letter in copy:
        if letter not in sprites or sprites[letter] is not copy[letter]:
            return False
    return True
