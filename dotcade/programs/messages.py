"""What passes between a command and its program's process."""

from typing import NamedTuple


class Order(NamedTuple):
    until: int  # In virtual milliseconds from power-on.
    events: list[int]
    clicks: list[tuple[int, int]]


class Report(NamedTuple):
    pixels: bytes
    palette: list[int]
    hertz: int = 0
    lived: float = 0
    busy_at: str = ""  # The program's file and line, if it has yet to get as far as it was told.
    ending: str | None = None  # Once it has ended: its error, or else nothing.
