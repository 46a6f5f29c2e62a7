"""One thing that would go wrong on a board."""

from typing import NamedTuple


class Finding(NamedTuple):
    """`file` is in the game's folder. What is `slow` may be flashed; a `warning` is no fault."""

    file: str
    line: int
    message: str
    slow: bool = False
    warning: bool = False
