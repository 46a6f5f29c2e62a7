"""A board's own screen, on which the pixels are drawn as LEDs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from boards.catalogue import Board
from boards.parts.calls import Call, Name
from boards.parts.panel import LARGEST, SMALLEST, Panel
from boards.parts.part import Part
from boards.parts.sheet import Sheet
from boards.table import Table

_DRIVER_BYTES = 3000


@dataclass(frozen=True)
class Screen(Panel):
    kind = "screen"
    technology = "screen"
    idle_microamps = channel_microamps = 0

    colour_order: str = "RGB"

    @classmethod
    def key_names(cls) -> list[str]:
        return ["width", "height"]

    @classmethod
    def read(cls, table: Table) -> Self:
        width, height = (table.number(key, SMALLEST, LARGEST) for key in cls.key_names())
        return cls(width, height)

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        if board.listed and not board.screen:
            raise self.error("kind", f"the {board.title} has no screen")

    def heap_bytes(self, board: Board) -> int:
        # Each pixel has its tile, and the colour last shown.
        return super().heap_bytes(board) + 2 * self.width * self.height + _DRIVER_BYTES

    def start(self, boards: Sequence[Board]) -> Call:
        screen = Name("board.DISPLAY")
        return Call("hal.drivers.led_screen.LedScreen", screen, self.width, self.height)

    def sheet(self, board: Board) -> Sheet:
        return Sheet(f"Its own screen, as {self.width}x{self.height} LEDs", notes=["Built in"])
