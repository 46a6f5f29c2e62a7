"""Adafruit's HT16K33 backpacks, in one colour: up to eight, at successive addresses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from boards.catalogue import Board
from boards.parts.calls import Call
from boards.parts.i2c import OnI2c
from boards.parts.mono import Mono
from boards.parts.sheet import Sheet, counted
from boards.table import Table

_ADDRESSES = range(0x70, 0x78)
# Each model's width, and the bit of its LED at x, y. The chip's RAM has 16 bits to a row.
_MODELS: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "16x8 backpack": (16, lambda x, y: 16 * y + x),
    "8x8 backpack": (8, lambda x, y: 16 * y + (x - 1) % 8),
    "featherwing": (16, lambda x, y: 16 * (x % 8) + 8 * (x // 8) + y),
}
_RAIL_AMPS = 0.25  # What a board's 3.3 V regulator has to spare.


@dataclass(frozen=True, kw_only=True)
class Ht16k33(Mono, OnI2c):
    kind = "ht16k33"
    technology = "HT16K33"
    module_bytes = 16
    module_milliamps = 2
    led_microamps = 930  # Adafruit gives about 120 mA for 128 LEDs.

    model: str

    @classmethod
    def read(cls, table: Table) -> Self:
        panel = cls(
            **cls.read_modules(table, intensity=15, first_tile="top left"),
            **cls.read_bus(table, _ADDRESSES),
            model=table.choice("model", _MODELS, default="16x8 backpack"),
        )
        panel.check_modules(most=_ADDRESSES.stop - panel.address)
        return panel

    @property
    def tile(self) -> tuple[int, int]:
        return _MODELS[self.model][0], 8

    def led(self, x: int, y: int) -> int:
        return _MODELS[self.model][1](x, y)

    @property
    def addresses(self) -> tuple[int, ...]:
        return tuple(range(self.address, self.address + self.tile_count))

    def start(self, boards: Sequence[Board]) -> Call:
        arguments = self.bus(boards), self.addresses, *self.driver_arguments()
        return Call("hal.drivers.ht16k33.Ht16k33", *arguments)

    def powered_by(self, board: Board) -> bool:
        return self.white_amps <= _RAIL_AMPS

    def sheet(self, board: Board) -> Sheet:
        buy = counted(self.tile_count, f"Adafruit HT16K33 {self.model}")
        sheet = self.bus_sheet(board, f"{self.title} panel", "backpack", buy)
        power = [f"All lit, the panel draws an estimated {self.white_amps * 1000:.0f} mA at 3.3 V."]
        if not self.powered_by(board):
            power.append(
                "That is more than a board gives: lower display.intensity, or feed VIN from a "
                "3.3 V supply."
            )
        steps = list(sheet.steps)
        if self.addresses != (_ADDRESSES[0],):
            addresses = ", ".join(map(hex, self.addresses))
            steps.append(f"Set the address jumpers, in the picture's order, to {addresses}.")
        chain = self.chain() if self.tile_count > 1 else []
        return replace(sheet, power=power, steps=steps, chain=chain)
