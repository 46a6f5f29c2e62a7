"""An amplified speaker on an analogue output."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from boards.catalogue import BUILT_IN, Board
from boards.parts.calls import Call, pin
from boards.parts.part import Part, Wire
from boards.parts.sheet import Sheet, ground, joined, rail
from boards.table import Table


@dataclass(frozen=True)
class Speaker(Part):
    section = "buzzer"
    kind = "speaker"

    pin: str
    enable_pin: str  # Held high to turn the amplifier on, or "".

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(table.get("pin", str), table.get("enable_pin", str, default=""))

    def wires(self) -> Iterator[Wire]:
        yield Wire(self.key("pin"), "IN", self.pin)
        if self.enable_pin:
            yield Wire(self.key("enable_pin"), "ENABLE", self.enable_pin)

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        if wire.signal == "IN" and board.listed and wire.pin not in board.dac:
            return f"{wire.pin} is no analogue output"
        return None if wire.pin.startswith("SPEAKER") else super().pin_fault(board, wire, parts)

    def start(self, boards: Sequence[Board]) -> Call:
        enable = pin(self.enable_pin) if self.enable_pin else None
        return Call("hal.drivers.dac_speaker.DacSpeaker", pin(self.pin), enable)

    def sheet(self, board: Board) -> Sheet:
        if board.place(self.pin) == BUILT_IN:
            return Sheet("Its own speaker", notes=["Built in"])
        return Sheet(
            "Amplified speaker",
            buy=["A speaker with an amplifier"],
            connections=[
                rail(board, "3V3", "VIN", "amplifier VIN"),
                *(joined(board, at, name, f"amplifier {name}") for _, name, at in self.wires()),
                ground(board, "amplifier GND"),
            ],
        )
