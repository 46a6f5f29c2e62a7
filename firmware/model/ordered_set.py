"""What an added game's sets become when it is loaded: they keep their items in the order they came.

Python's own order depends on the process, the platform and what the set once held, so a game that
walked one would not replay alike.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self


class FrozenSet:
    _stands_for: type = frozenset

    def __init__(self, items: Any = ()) -> None:
        self._members: set[Any] = set()
        self._in_order: list[Any] = []
        self._extend(items)

    def _extend(self, items: Any) -> None:
        members, order = self._members, self._in_order
        for item in items:
            if item not in members:
                members.add(item)
                order.append(item)

    def __contains__(self, item: Any) -> bool:
        return item in self._members

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members if Set.as_python else self._in_order)

    def __len__(self) -> int:
        return len(self._in_order)

    def __hash__(self) -> int:
        return hash(frozenset(self._in_order))

    def __repr__(self) -> str:
        return "{" + repr(self._in_order)[1:-1] + "}" if self._in_order else "set()"

    def __eq__(self, other: Any) -> bool:
        return hasattr(other, "isdisjoint") and self._members == _members_of(other)

    def __lt__(self, other: Any) -> bool:
        return self._members < _members_of(other)

    def __gt__(self, other: Any) -> bool:
        return self._members > _members_of(other)

    def issubset(self, other: Any) -> bool:
        return self._members <= _members_of(other)

    def issuperset(self, other: Any) -> bool:
        return self._members >= _members_of(other)

    def isdisjoint(self, other: Any) -> bool:
        return self._members.isdisjoint(other)

    def copy(self) -> Self:
        return type(self)(self)

    def union(self, *others: Any) -> Self:
        result = self.copy()
        for other in others:
            result._extend(other)
        return result

    def intersection(self, *others: Any) -> Self:
        return self.difference(*[self._members - _members_of(other) for other in others])

    def difference(self, *others: Any) -> Self:
        result = type(self)()
        members = result._members = self._members.difference(*map(_members_of, others))
        result._in_order = [item for item in self._in_order if item in members]
        return result

    def symmetric_difference(self, other: Any) -> Self:
        other = FrozenSet(other)
        return self.difference(other).union(other.difference(self))

    __le__, __ge__ = issubset, issuperset
    __or__, __and__, __sub__, __xor__ = union, intersection, difference, symmetric_difference


class Set(FrozenSet):
    _stands_for = set
    as_python = False  # While the moves of a save from before these classes are replayed.

    def add(self, item: Any) -> None:
        if item not in self._members:
            self._members.add(item)
            self._in_order.append(item)

    def remove(self, item: Any) -> None:
        self._members.remove(item)
        self._in_order.remove(item)

    def discard(self, item: Any) -> None:
        if item in self._members:
            self.remove(item)

    def pop(self) -> Any:
        for item in self:
            self.remove(item)
            return item
        raise KeyError("pop from an empty set")

    def clear(self) -> None:
        self._become(Set())

    def update(self, *others: Any) -> None:
        for other in others:
            self._extend(other)

    def intersection_update(self, *others: Any) -> None:
        self._become(self.intersection(*others))

    def difference_update(self, *others: Any) -> None:
        self._become(self.difference(*others))

    def symmetric_difference_update(self, other: Any) -> None:
        self._become(self.symmetric_difference(other))

    def _become(self, other: Set) -> Set:
        self._members, self._in_order = other._members, other._in_order
        return self

    def __isub__(self, other: Any) -> Set:  # type: ignore[misc]
        return self._become(self - other)

    # MicroPython calls these for `|=`, `&=` and `^=` too, so a game's are rewritten to give a list.

    def __or__(self, other: Any) -> Set:
        result = self if type(other) is list else self.copy()
        result._extend(other)
        return result

    def __and__(self, other: Any) -> Set:
        return (self if type(other) is list else Set())._become(self.intersection(other))

    def __xor__(self, other: Any) -> Set:
        return (self if type(other) is list else Set())._become(self.symmetric_difference(other))


def _members_of(items: Any) -> set[Any]:
    return items._members if isinstance(items, FrozenSet) else set(items)
