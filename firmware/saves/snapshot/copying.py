"""A copy of a position, which stays as it is while play goes on."""

from __future__ import annotations

from array import array

from firmware.model.rng import Rng
from firmware.saves.snapshot import Table, attributes_of, kind_of, package_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIXED = {int, bool, type(None), float, str, bytes, range}


class Copier:
    """What it cannot copy is a ValueError. `constants` has the `id` of each that is left alone."""

    def __init__(self, position: object, constants: Table) -> None:
        self._position, self._constants = position, constants
        self._package = package_of(type(position))
        self._own = {type(position), Rng}  # The classes that are known to have plain attributes.
        self._copies = Table()
        self._empty: list[tuple[Any, Any]] = []  # Each with its original.

    def copy(self) -> Any:
        twin, empty = self._twin, self._empty
        self._copy = twin(self._position)
        while empty:
            copy, value = empty.pop()
            kind = kind_of(value)
            if kind is list or kind is set:
                add = copy.append if kind is list else copy.add
                for item in value:
                    add(item if type(item) in _FIXED else twin(item))
            elif kind is dict:
                for key, item in value.items():
                    copy[twin(key)] = twin(item)
            else:
                for name in attributes_of(value):
                    item = getattr(value, name)
                    setattr(copy, name, item if type(item) in _FIXED else twin(item))
        return self._copy

    def _twin(self, value: Any) -> Any:
        """Whatever holds other things is left empty for now, but a tuple, which cannot be."""
        kind, key = type(value), id(value)
        if kind in _FIXED or key in self._constants.part(key):
            return value
        copies = self._copies.part(key)
        if key in copies:
            return copies[key]
        if kind is tuple or kind is list:
            if set(map(type, value)) <= _FIXED:
                return value if kind is tuple else copies.setdefault(key, value[:])
            if kind is tuple:
                return tuple(map(self._twin, value))
        if kind is bytearray or kind is array:
            return copies.setdefault(key, value[:])
        if kind in self._own:
            copy = object.__new__(kind)
        elif kind_of(value) in (list, set, dict):
            copy = kind()
        elif hasattr(value, "_variant"):  # A sprite.
            return value
        elif callable(value) and getattr(self._position, value.__name__, None) == value:
            return getattr(self._copy, value.__name__)
        elif package_of(kind) == self._package and not isinstance(value, (list, dict, set, tuple)):
            self._own.add(kind)
            copy = object.__new__(kind)
        else:
            raise ValueError
        copies[key] = copy
        self._empty.append((copy, value))
        return copy
