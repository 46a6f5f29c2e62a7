"""What a maker is told of one part: dotcade.wiring prints it and draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from boards.catalogue import Board

GROUND = "GND"
PLUG = "plug"  # The signal of a whole cable.
Point = tuple[float, float]


class Connection(NamedTuple):
    pin: str
    place: str  # Where that pin is on the board.
    signal: str
    end: str  # Where the wire goes, in words.


class Tile(NamedTuple):
    """One panel or module of a chain, seen from the front, in pixels."""

    x: int
    y: int
    width: int
    height: int
    turn: int = 0  # Clockwise, in degrees.
    mirrored: bool = False  # After that.
    inlet: Point | None = None
    path: Sequence[Point] = ()  # The way of the data through its LEDs.

    def point(self, x: float, y: float) -> Point:
        """Where a point of the unturned tile is in the whole picture."""
        width, height = self.width, self.height
        turned = (x, y), (width - y, x), (width - x, height - y), (y, height - x)
        x, y = turned[self.turn // 90]
        return self.x + (width - x if self.mirrored else x), self.y + y


@dataclass(frozen=True)
class Sheet:
    title: str
    buy: Sequence[str] = ()
    connections: Sequence[Connection] = ()
    power: Sequence[str] = ()
    steps: Sequence[str] = ()  # What it needs that no wire shows.

    # The rest is for the picture.
    inline: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Parts in a signal's wire.
    switches: bool = False  # Each signal goes to ground through a push button.
    notes: Sequence[str] = ()
    socket: Sequence[str] = ()  # The signals of a two-row socket, from its first pin.
    chain: Sequence[Tile] = ()  # From the board.
    supply: Sequence[str] = ()  # The label of a supply that is wired to it.
    capacitor: str = ""  # Across that supply.


def joined(board: Board, pin: str, signal: str, end: str) -> Connection:
    return Connection(pin, board.place(pin), signal, end)


def ground(board: Board, end: str, for_panel: bool = False) -> Connection:
    return Connection(GROUND, board.grounds[not for_panel], GROUND, end)


def rail(board: Board, volts: str, signal: str, end: str) -> Connection:
    """From the board's 3V3 or 5V."""
    return Connection(volts, board.power.get(volts, ""), signal, end)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
