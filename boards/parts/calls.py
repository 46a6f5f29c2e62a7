"""How a part starts, as data: boards.startup turns it into the board's settings module."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from boards.catalogue import Board


class Call:
    """A call of a class or a function, by its full name.

    An argument is a literal, a Call, a Name, an OnBoards, or a tuple of those.
    """

    def __init__(self, name: str, /, *arguments: object, **keywords: object) -> None:
        self.name = name
        self.arguments = arguments
        self.keywords = keywords
        self.before: tuple[Call, ...] = ()

    def after(self, *calls: "Call") -> "Call":
        self.before += calls
        return self


@dataclass(frozen=True)
class Name:
    """Something in a module, by its full name."""

    name: str


@dataclass(frozen=True)
class OnBoards:
    """True on these boards, and false on the profile's others."""

    ids: tuple[str, ...]


def pin(name: str) -> Name:
    return Name(f"board.{name}")


def pins(names: Iterable[str]) -> tuple[Name, ...]:
    return tuple(map(pin, names))


def clock(boards: Sequence[Board]) -> Call:
    if boards[0].linux:
        return Call("hal.drivers.system_clock.SystemClock")
    return Call("hal.drivers.ticks_clock.TicksClock")
