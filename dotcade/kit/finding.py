"""One thing that would go wrong on a board."""

from typing import NamedTuple


class Finding(NamedTuple):
    """`file` is within the game's folder. A game that is only `slow` still runs."""

    file: str
    line: int
    message: str
    slow: bool = False
