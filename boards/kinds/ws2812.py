"""WS2812 panels, and their RGBW cousins the SK6812, in one chain."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from boards import linux
from boards.catalogue import Board
from boards.parts.calls import Call, pin
from boards.parts.panel import COLOUR_ORDERS, LARGEST, OWN_SUPPLY, SMALLEST, Panel
from boards.parts.part import Part, Wire
from boards.parts.sheet import Sheet, Tile, counted, ground, joined
from boards.parts.tiled import Tiled
from boards.table import Table
from hal.drivers.pi_ws2812 import transfer_size

_ORDERS = (*COLOUR_ORDERS, *(order + "W" for order in COLOUR_ORDERS))
_MOST_LEDS = 2048
_ROW_BYTES = 48  # The objects that the driver keeps for each row.


@dataclass(frozen=True, kw_only=True)
class Ws2812(Tiled):
    kind = "ws2812"
    technology = "WS2812"
    idle_microamps = 1000
    channel_microamps = 20_000
    turns_back = False

    pin: str
    tile_width: int  # As it hangs.
    tile_height: int
    serpentine: bool
    max_milliamps: int

    @classmethod
    def read(cls, table: Table) -> Self:
        width = table.number("width", SMALLEST, LARGEST)
        height = table.number("height", SMALLEST, LARGEST)
        if "max_milliamps" not in table:
            raise table.error("max_milliamps", "missing; give what the supply can spare, like 1500")
        panel = cls(
            width,
            height,
            table.choice("colour_order", _ORDERS, default="GRB"),
            pin=table.get("pin", str),
            tile_width=table.number("tile_width", 1, width, default=width),
            tile_height=table.number("tile_height", 1, height, default=height),
            serpentine=table.get("serpentine", bool, default=True),
            max_milliamps=table.number("max_milliamps", 1, 100_000),
            **cls.read_tiles(table, "top left"),
        )
        leds = width * height
        if leds > _MOST_LEDS:
            raise table.error(
                "width", f"{width}x{height} is over the {_MOST_LEDS} LEDs of one chain"
            )
        for key, whole in (("width", width), ("height", height)):
            if whole % getattr(panel, f"tile_{key}"):
                raise table.error(f"tile_{key}", f"must divide the {key}, {whole}")
        panel.check_tiles()
        dimmest = (len(panel.colour_order) + 1) * leds
        if panel.max_level < dimmest:
            least = Panel.milliamps(panel, dimmest) + 1
            raise table.error("max_milliamps", f"{leds} LEDs need at least {least}")
        return panel

    def wires(self) -> Iterator[Wire]:
        yield Wire(self.key("pin"), "DIN", self.pin)

    @property
    def tile(self) -> tuple[int, int]:
        return self.turned((self.tile_width, self.tile_height))

    def led(self, x: int, y: int) -> int:
        run = self.tile[0]
        return y * run + (run - 1 - x if self.serpentine and y % 2 else x)

    @property
    def max_level(self) -> int:
        """The most that a frame's channels may add up to within `max_milliamps`."""
        spare = self.max_milliamps * 1000 - self.width * self.height * self.idle_microamps
        return spare * 255 // self.channel_microamps

    def milliamps(self, total_level: int) -> int:
        return super().milliamps(min(total_level, self.max_level))

    def is_capped(self, milliamps: int) -> bool:
        return milliamps >= self.max_milliamps

    @property
    def supply(self) -> str:
        """No game is all white, but a chain may well sit at its cap, so that gets headroom."""
        return f"5 V, {math.ceil(self.white_amps * 1.25)} A"

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        if board.linux and self.pin != linux.MOSI:
            raise self.error("pin", f"a Raspberry Pi drives WS2812 from {linux.MOSI} (MOSI)")

    def reserves(self, board: Board) -> Mapping[str, str]:
        others = [name for name in linux.SPI_PINS if name != self.pin and board.linux]
        return dict.fromkeys(others, "SPI, which drives the panel")

    def heap_bytes(self, board: Board) -> int:
        # Each LED has its place in the chain, the colour last sent, and its own bytes.
        chain = self.width * self.height * (3 + len(self.colour_order))
        return super().heap_bytes(board) + chain + _ROW_BYTES * self.height

    def prepare_pi(self) -> None:
        needed = transfer_size(self.width * self.height, len(self.colour_order))
        if linux.spi_limit() < needed:
            raise linux.HardwareError(
                f"this panel takes {needed} bytes in one SPI transfer; add spidev.bufsiz=65536 to "
                "the line in /boot/firmware/cmdline.txt and restart"
            )
        os.environ["SPI_BUFSIZE"] = str(needed)  # Blinka's own limit; a pause would end the frame.

    def start(self, boards: Sequence[Board]) -> Call:
        places = self.places(self.tile_width * self.tile_height)
        size = self.width, self.height
        chain = Call(
            "hal.drivers.ws2812_chain.Chain", *size, places, self.colour_order, self.max_level
        )
        if boards[0].linux:
            return Call("hal.drivers.pi_ws2812.SpiWs2812", Call("board.SPI"), chain)
        return Call("hal.drivers.ws2812.Ws2812", pin(self.pin), chain)

    def sheet(self, board: Board) -> Sheet:
        chain = list(map(self._with_path, self.chain()))
        leds = "SK6812 RGBW" if "W" in self.colour_order else "WS2812B"
        return Sheet(
            f"{self.title} panel",
            buy=[
                f"{counted(len(chain), f'{leds} panel')} of {self.tile_width}x{self.tile_height}",
                "74AHCT125 level shifter, 330 ohm resistor, 1000 uF capacitor for 6.3 V or more",
                f"Supply: {self.supply}",
            ],
            connections=[
                joined(board, self.pin, "DIN", "panel DIN, through the level shifter and 330 ohms"),
                ground(board, "panel GND", for_panel=True),
            ],
            power=[
                f"Each frame is dimmed to stay within an estimated {self.max_milliamps} mA "
                "(display.max_milliamps).",
                "Put the capacitor across the panel's 5 V and GND. Power the level shifter from "
                "the same 5 V, and tie its OE to GND.",
                OWN_SUPPLY,
            ],
            steps=[linux.SPI_ON] if board.linux else [],
            inline={"DIN": ("74AHCT125", "330 Ω")},
            notes=["The 74AHCT125 is on 5 V, its OE on GND."],
            chain=chain,
            supply=["Supply", self.supply],
            capacitor="1000 µF",
        )

    def _with_path(self, tile: Tile) -> Tile:
        leds = sorted(product(*map(range, self.tile)), key=lambda led: self.led(*led))
        path = [tile.point(x + 0.5, y + 0.5) for x, y in leds]
        return tile._replace(turn=0, inlet=path[0], path=path)  # The path shows its turn.
