"""A copy of a position, which stays as it is while play goes on."""

from __future__ import annotations

from array import array

from firmware.model.rng import Rng
from firmware.saves.snapshot import HEAVY, Table, attributes_of, kind_of, package_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_FIXED = {int, bool, type(None), float, str, bytes, range}
# A board's `__dict__` is a copy already, and each allocation takes it up to half a millisecond.
_SHARES_ITS_DICT = (_probe := Table()).__dict__ is _probe.__dict__
del _probe


class Copier:
    """It notes at once what each thing holds. Putting the `copy` together can then take its time.

    `constants` has the `id` of each that is left alone. What cannot be copied is a ValueError.
    """

    copy: Any

    def __init__(self, position: object, constants: Table) -> None:
        self._position, self._package = position, package_of(type(position))
        self._constants = constants
        self._plain: set[type] = {Rng}  # The classes that are known to keep all in `__dict__`.
        self._things: list[Any] = []  # Each, and then what it held.
        self._copies: dict[int, Any] = {}  # By the `id` of the original.
        waiting = [position]
        while waiting:
            value = waiting.pop()
            key = id(value)
            if key not in self._copies and key not in constants.part(key):
                for item in self._note(value):
                    if type(item) not in _FIXED:
                        waiting.append(item)

    def _note(self, value: Any) -> Any:
        """Gives what has to be looked at in turn."""
        kind = type(value)
        if kind in self._plain:
            held = _attributes_in(value)
        elif kind is tuple:
            return value
        elif kind is list or kind is bytearray or kind is array:
            held = value[:]
            if kind is not list or set(map(type, held)) <= _FIXED:
                self._things.append(value)
                self._things.append(None)
                self._copies[id(value)] = held
                return ()
        elif kind_of(value) is set or kind_of(value) is dict:
            held = list(value.items() if isinstance(value, dict) else value)
        elif hasattr(kind, "_variant") or self._is_method(value):  # A sprite does not change.
            return ()
        elif package_of(kind) != self._package or isinstance(value, (list, dict, set, tuple)):
            raise ValueError
        elif hasattr(kind, "__slots__"):
            held = {name: getattr(value, name) for name in attributes_of(value)}
        else:
            self._plain.add(kind)
            held = _attributes_in(value)
        self._things.append(value)
        self._things.append(held)
        self._copies[id(value)] = None
        return held if type(held) is list else held.values()

    def _is_method(self, value: Any) -> bool:
        name = getattr(value, "__name__", "") if callable(value) else ""
        return bool(name) and getattr(self._position, name, None) == value

    def copying(self) -> Iterator[int]:
        """Each thing is made before any is filled, since they may refer to each other."""
        things, copies, twin = self._things, self._copies, self._twin
        for at in range(0, len(things), 2):
            kind, held = type(things[at]), things[at + 1]
            if held is not None:
                copies[id(things[at])] = kind() if type(held) is list else object.__new__(kind)
                yield HEAVY
        self.copy = copies[id(self._position)]
        for at in range(0, len(things), 2):
            copy, held = copies[id(things[at])], things[at + 1]
            for item in held or ():
                if type(held) is dict:
                    setattr(copy, item, twin(held[item]))
                elif isinstance(copy, dict):
                    copy[twin(item[0])] = twin(item[1])
                else:
                    (copy.append if type(copy) is list else copy.add)(twin(item))
            yield HEAVY

    def _twin(self, value: Any) -> Any:
        if type(value) in _FIXED or id(value) in self._constants.part(id(value)):
            return value
        if type(value) is tuple:
            return tuple(map(self._twin, value))
        if id(value) in self._copies:
            return self._copies[id(value)]
        return getattr(self.copy, value.__name__) if self._is_method(value) else value


def _attributes_in(value: object) -> Any:
    return value.__dict__.copy() if _SHARES_ITS_DICT else value.__dict__
