"""One thing that would go wrong on a board."""

from typing import NamedTuple


class Finding(NamedTuple):
    """`file` is in the game's folder. A game that is `slow` still runs; a `warning` is no fault."""

    file: str
    line: int
    message: str
    slow: bool = False
    warning: bool = False
