"""Adafruit's Mini Gamepad, on I2C."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from boards.catalogue import Board
from boards.parts.calls import Call
from boards.parts.i2c import Pad
from boards.parts.sheet import Sheet
from boards.table import Table
from hal.buttons import EXTRA


@dataclass(frozen=True)
class MiniGamepad(Pad):
    kind = "mini-gamepad"

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(**cls.read_bus(table, range(0x50, 0x54)))

    @property
    def offers(self) -> Sequence[int]:
        return range(EXTRA + 1)

    def start(self, boards: Sequence[Board]) -> Call:
        return self.start_pad("hal.drivers.mini_gamepad.MiniGamepad", boards)

    def sheet(self, board: Board) -> Sheet:
        return self.bus_sheet(board, "Mini Gamepad", "gamepad", "Adafruit Mini I2C Gamepad (5743)")
