"""Puts a maker's position back as it was, so that a search can try moves with no way to unmake one.

That is done in place, which is several times faster on a board than making a copy for each move.
"""

from __future__ import annotations

from array import array

from firmware.saves.snapshot import attributes_of, constants_in, items_of, kind_of, package_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ATOMS = {int, bool, float, str, bytes, range, type(None)}
_FEW = 16  # More items than this are first looked at all at once.
_NOTING_LINES, _PART_LINES, _ITEM_LINES = 120, 90, 3  # What it costs to make one.
_RESTORING_LINES = 8  # For each part and each attribute.


def constants_of(position: object) -> dict[int, object]:
    """What is at the top of the game's files, by its `id`. No move changes it."""
    package, constants = package_of(type(position)), {}
    for _, constant in constants_in(package):
        for value in [constant] + [item for _, item in items_of(constant, package)]:
            if type(value) not in _ATOMS:
                constants[id(value)] = value
    return constants


class Checkpoint:
    """Notes what each part of the position holds, but for the `constants`."""

    def __init__(self, position: object, constants: dict[int, object]) -> None:
        self._rows: list[tuple[Any, Any]] = []
        self._tables: list[tuple[Any, Any]] = []
        self._objects: list[tuple[Any, Any]] = []
        self.noting_lines, self.restoring_lines = _NOTING_LINES, 0
        waiting, seen = [position], {id(position)}
        while waiting:
            items = self._note(waiting.pop())
            self.noting_lines += _ITEM_LINES * len(items)
            if len(items) <= _FEW or not set(map(type, items)) <= _ATOMS:
                for item in items:
                    if not (type(item) in _ATOMS or id(item) in constants or id(item) in seen):
                        seen.add(id(item))
                        waiting.append(item)

    def _note(self, part: Any) -> Any:
        """Gives what it holds."""
        kind, items = type(part), part
        if kind is list or kind is bytearray or kind is array:
            self._rows.append((part, part[:]))
            items = part if kind is list else ()
        elif isinstance(part, tuple) or kind_of(part) is frozenset or callable(part):
            self.noting_lines += _PART_LINES // 3
            return () if callable(part) else part
        elif isinstance(part, dict) or kind_of(part) is set:
            self._tables.append((part, part.copy()))
            self.restoring_lines += _PART_LINES + _ITEM_LINES * len(part)
            items = list(part) + list(part.values()) if isinstance(part, dict) else part
        elif hasattr(part, "__dict__") or hasattr(part, "__slots__"):
            names = getattr(part, "__dict__", None) or attributes_of(part)
            fields = [(name, getattr(part, name)) for name in names]
            self._objects.append((part, fields))
            self.restoring_lines += _RESTORING_LINES * len(fields)
            items = [value for _, value in fields]
        else:
            raise ValueError(f"Search cannot put a {kind.__name__} back; use a list or a dict")
        self.noting_lines += _PART_LINES
        self.restoring_lines += _RESTORING_LINES
        return items

    def restore(self) -> None:
        for row, items in self._rows:
            row[:] = items
        for table, items in self._tables:
            table.clear()
            table.update(items)
        for part, fields in self._objects:
            for name, value in fields:
                setattr(part, name, value)
            if len(getattr(part, "__dict__", fields)) > len(fields):
                for name in set(part.__dict__) - set(dict(fields)):
                    delattr(part, name)
