"""What a game or its library gets on the desktop for a board's module of this name."""

from typing import TypeVar

_Value = TypeVar("_Value")


def const(value: _Value) -> _Value:
    return value
