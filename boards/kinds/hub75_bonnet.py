"""HUB75 panels on Adafruit's RGB Matrix Bonnet, whose pins are fixed, on a Raspberry Pi 5."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from boards import linux
from boards.catalogue import Board
from boards.parts.calls import Call
from boards.parts.panel import OWN_SUPPLY
from boards.parts.part import Part, Wire
from boards.parts.scanned import COLOUR_SIGNALS, Scanned, address_lines
from boards.parts.sheet import Sheet
from boards.table import Table

_BONNET_PIXELS = 64 * 64  # More would draw over 8 A through its socket.


@dataclass(frozen=True)
class Hub75Bonnet(Scanned):
    kind = "hub75-bonnet"
    pi_extra = "pi5-hub75"
    fed_from_top = False
    covers_header = True

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(**cls.read_shape(table))

    def wires(self) -> Iterator[Wire]:
        signals = (*COLOUR_SIGNALS, *"ABCDE", "CLK", "LAT", "OE")
        for signal, gpio in zip(signals, (5, 13, 6, 12, 16, 23, 22, 26, 27, 20, 24, 17, 21, 4)):
            yield Wire("the Matrix Bonnet", signal, f"D{gpio}")

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        if not (board.linux and board.hub75_socket):
            raise self.error("kind", f'{self.kind} needs boards = ["raspberry_pi_5"]')

    def prepare_pi(self) -> None:
        # Without its device, Piomatter ends the whole process.
        if not os.access(linux.PIO_DEVICE, os.R_OK | os.W_OK):
            raise linux.HardwareError(
                f"cannot open {linux.PIO_DEVICE}, which only a Pi 5 has; {linux.MANUAL}"
            )

    def start(self, boards: Sequence[Board]) -> Call:
        shape = self.width, self.height, address_lines(self.tile[1])
        return Call(
            "hal.drivers.pi_hub75.BonnetHub75", *shape, self.colour_order, self.serpentine_tiles
        )

    def sheet(self, board: Board) -> Sheet:
        through_bonnet = self.width * self.height <= _BONNET_PIXELS
        feed = "Plug the supply into the Bonnet, and the panel into the Bonnet's terminals."
        return Sheet(
            f"{self.title} panel",
            buy=[self.panels_to_buy(), "Adafruit RGB Matrix Bonnet", f"Supply: {self.supply}"],
            connections=[self.plug(board)],
            power=[self.power_note(), feed if through_bonnet else OWN_SUPPLY],
            steps=self.jumper(board),
            notes=["Close the Bonnet's address E jumper."] if self.jumper(board) else [],
            chain=self.chain() if len(self.chain()) > 1 else (),
            supply=["Supply", self.supply, *["on Bonnet"] * through_bonnet],
        )
