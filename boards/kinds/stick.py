"""An analogue thumb stick, as the four arrows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from boards.catalogue import Board
from boards.parts.calls import Call, clock, pin
from boards.parts.part import Input, Part, Wire
from boards.parts.sheet import Sheet, ground, joined, rail
from boards.table import Table
from hal.buttons import DOWN, LEFT, RIGHT, UP


@dataclass(frozen=True)
class Stick(Input):
    kind = "stick"

    x_pin: str
    y_pin: str
    invert_x: bool
    invert_y: bool

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(
            table.get("x_pin", str),
            table.get("y_pin", str),
            table.get("invert_x", bool, default=False),
            table.get("invert_y", bool, default=False),
        )

    @property
    def offers(self) -> Sequence[int]:
        return UP, DOWN, LEFT, RIGHT

    def wires(self) -> Iterator[Wire]:
        yield Wire(self.key("x_pin"), "X", self.x_pin)
        yield Wire(self.key("y_pin"), "Y", self.y_pin)

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        if board.analog is not None and wire.pin not in board.analog:
            return f"{wire.pin} is no analogue input"
        return super().pin_fault(board, wire, parts)

    def heap_bytes(self, board: Board) -> int:
        return 2000

    def start(self, boards: Sequence[Board]) -> Call:
        axes = pin(self.x_pin), pin(self.y_pin), self.invert_x, self.invert_y
        return Call("hal.drivers.stick.Stick", *axes, clock(boards))

    def sheet(self, board: Board) -> Sheet:
        return Sheet(
            "Thumb stick",
            buy=["Analogue thumb stick"],
            connections=[
                rail(board, "3V3", "VCC", "stick VCC, even if it is marked 5V"),
                *(joined(board, at, axis, f"stick {axis}") for _, axis, at in self.wires()),
                ground(board, "stick GND"),
            ],
            notes=["On 3.3 V, even if it is marked 5V."],
        )
