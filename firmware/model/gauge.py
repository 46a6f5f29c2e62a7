"""Estimates what a method of a maker's rules costs, by how often it looks into the position.

A clock would tell it better, but then the computer's moves would differ from machine to machine.
"""

from __future__ import annotations

from array import array

from firmware.saves.snapshot import kind_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# Fitted to several games on an emulated Pico, with `python -m benchmarks.search`.
_CALL_LINES, _LOOK_LINES, _STEP_LINES = 40, 8, 4
_SHORT = 4  # A tuple of no more is a value, such as a place.


def lines_of(position: Any, method: str, *arguments: int) -> int:
    """Spoils the position."""
    lines, items = [_CALL_LINES], 0
    for name in list(position.__dict__):
        value = getattr(position, name)
        if type(value) is list and value and _is_container(value[0]):
            items += len(value) * len(value[0])
            value = [_Watched(row, lines) if _is_container(row) else row for row in value]
        if _is_container(value):
            items += len(value)
            setattr(position, name, _Watched(value, lines))
    try:
        given = getattr(position, method)(*arguments)
        return lines[0] if method != "moves" else _LOOK_LINES * len(list(given)) + lines[0]
    except Exception:  # It needs a real list. A fault of its own will show in the search.
        return _CALL_LINES + 4 * _LOOK_LINES * items


def _is_container(value: Any) -> bool:
    kind = kind_of(value)
    return kind in (list, bytearray, array, dict, set) or (kind is tuple and len(value) > _SHORT)


class _Watched:
    """Stands in for a container, and adds to `lines[0]` for each use."""

    def __init__(self, items: Any, lines: list[int]) -> None:
        self._items, self._lines = items, lines

    def __getitem__(self, key: Any) -> Any:
        self._lines[0] += _LOOK_LINES
        return self._items[key]

    def __setitem__(self, key: Any, item: Any) -> None:
        self._lines[0] += _LOOK_LINES
        self._items[key] = item

    def __contains__(self, item: Any) -> bool:
        self._lines[0] += _LOOK_LINES
        return item in self._items

    def __iter__(self) -> Iterator[Any]:
        for item in self._items:
            self._lines[0] += _STEP_LINES
            yield item

    def __getattr__(self, name: str) -> Any:
        whole = name in ("items", "keys", "values")
        self._lines[0] += _LOOK_LINES + _STEP_LINES * len(self._items) * whole
        return getattr(self._items, name)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return bool(self._items == getattr(other, "_items", other))
