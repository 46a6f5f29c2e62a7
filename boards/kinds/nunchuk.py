"""A Wii Nunchuk, on I2C."""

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
class Nunchuk(Pad):
    kind = "nunchuk"

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(**cls.read_bus(table, range(0x52, 0x53)))

    @property
    def offers(self) -> Sequence[int]:
        return range(EXTRA)

    def start(self, boards: Sequence[Board]) -> Call:
        return self.start_pad("hal.drivers.nunchuk.Nunchuk", boards)

    def sheet(self, board: Board) -> Sheet:
        buy = "Wii Nunchuk, and a breakout adapter with pull-up resistors"
        return self.bus_sheet(board, "Wii Nunchuk", "adapter", buy)
