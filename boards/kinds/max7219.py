"""A chain of MAX7219 modules, each of 8x8 LEDs in one colour."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from boards import linux
from boards.catalogue import Board
from boards.parts.calls import Call, pin
from boards.parts.mono import Mono
from boards.parts.panel import OWN_SUPPLY
from boards.parts.part import Part, Wire
from boards.parts.sheet import Sheet, Tile, counted, ground, joined, rail
from boards.parts.tiled import COLUMNS
from boards.table import Table

_PINS = {"data_pin": "DIN", "cs_pin": "CS", "clock_pin": "CLK"}
_USB_AMPS = 0.4  # What a USB port has left beside the board.


@dataclass(frozen=True, kw_only=True)
class Max7219(Mono):
    """Unturned, a module is as in the usual FC-16 strip of four, with its input on the right."""

    kind = "max7219"
    technology = "MAX7219"
    module_bytes = 8
    module_milliamps = 8
    led_microamps = 4500

    data_pin: str
    cs_pin: str
    clock_pin: str

    @classmethod
    def read(cls, table: Table) -> Self:
        panel = cls(
            **cls.read_modules(table, intensity=4, first_tile="top right"),
            data_pin=table.get("data_pin", str),
            cs_pin=table.get("cs_pin", str),
            clock_pin=table.get("clock_pin", str),
        )
        panel.check_modules(most=32)
        return panel

    @property
    def tile(self) -> tuple[int, int]:
        return 8, 8

    def led(self, x: int, y: int) -> int:
        return 8 * y + 7 - x

    def wires(self) -> Iterator[Wire]:
        for key, signal in _PINS.items():
            yield Wire(self.key(key), signal, getattr(self, key))

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        if wire.signal != "CS":
            is_data = wire.signal == "DIN"
            if board.linux and wire.pin != (only := linux.MOSI if is_data else linux.SCLK):
                return f"a Raspberry Pi has SPI's {wire.signal} on {only}"
            number, data = board.gpio(wire.pin), board.gpio(self.data_pin)
            if number is not None and number % 4 != 2 + is_data:
                return f"{wire.pin} cannot be SPI's {'TX' if is_data else 'SCK'}"
            if not is_data and number and data and number // 8 % 2 != data // 8 % 2:
                return f"{wire.pin} is not on the SPI controller of {self.data_pin}"
        return super().pin_fault(board, wire, parts)

    def reserves(self, board: Board) -> Mapping[str, str]:
        others = set(linux.SPI_PINS) - {linux.MOSI, linux.SCLK} if board.linux else ()
        return dict.fromkeys(others, "SPI, which drives the panel")

    def prepare_pi(self) -> None:
        linux.spi_limit()

    def start(self, boards: Sequence[Board]) -> Call:
        spi = Call("busio.SPI", pin(self.clock_pin), pin(self.data_pin))
        return Call("hal.drivers.max7219.Max7219", spi, pin(self.cs_pin), *self.driver_arguments())

    @property
    def supply(self) -> str:
        return f"5 V, {math.ceil(self.white_amps * 1.25)} A"

    def powered_by(self, board: Board) -> bool:
        return self.white_amps <= _USB_AMPS

    def sheet(self, board: Board) -> Sheet:
        by_board = self.powered_by(board)
        wires = [joined(board, at, name, f"first module {name}") for _, name, at in self.wires()]
        wires.append(ground(board, "first module GND", for_panel=True))
        if by_board:
            wires.insert(0, rail(board, "5V", "VCC", "first module VCC"))
        modules = counted(self.tile_count, "MAX7219 module")
        return Sheet(
            f"{self.title} panel",
            buy=[
                f"{modules} of 8x8, often sold in strips of four",
                "74AHCT125 level shifter, if the modules do not take 3.3 V signals",
                *([] if by_board else [f"Supply: {self.supply}"]),
            ],
            connections=wires,
            power=[
                f"All lit, the panel draws an estimated {self.white_amps * 1000:.0f} mA "
                "(display.intensity).",
                "The board's USB power will do." if by_board else OWN_SUPPLY,
                "A MAX7219 is specified for signals of 3.5 V or more. Most take the board's 3.3 V; "
                "if the picture is garbled, pass DIN, CS and CLK through the level shifter.",
            ],
            steps=[linux.SPI_ON] if board.linux else [],
            notes=["Some modules need a 74AHCT125."],
            chain=self._with_inlets(),
            supply=[] if by_board else ["Supply", self.supply],
        )

    def _with_inlets(self) -> list[Tile]:
        """A run is as a rule one strip, which is fed at its first module's outer edge."""
        tiles = self.chain()
        run = (self.height if self.chain_along == COLUMNS else self.width) // 8
        for at in range(0, len(tiles), run):
            first, second = tiles[at], tiles[at + (run > 1)]
            x, y = (first.x - second.x) / 2, (first.y - second.y) / 2
            inlet = (first.x + 4 + x, first.y + 4 + y) if run > 1 else first.point(8, 4)
            tiles[at] = first._replace(inlet=inlet)
        return tiles
