"""A passive piezo on a pin with PWM: the usual [buzzer]."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from boards.catalogue import Board
from boards.parts.calls import Call, pin
from boards.parts.part import Part, Wire
from boards.parts.sheet import Sheet, ground, joined
from boards.table import Table


@dataclass(frozen=True)
class Piezo(Part):
    section = "buzzer"
    kind = "piezo"

    pin: str

    @classmethod
    def read(cls, table: Table) -> Self:
        if "pin" not in table or table["pin"] is False:
            raise table.error("pin", "missing; for no sound, put `buzzer = false` under `base`")
        return cls(table.get("pin", str))

    def wires(self) -> Iterator[Wire]:
        yield Wire(self.key("pin"), "+", self.pin)

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        if fault := super().pin_fault(board, wire, parts):
            return fault
        if wire.pin in board.without_pwm:
            able = ", ".join(name for name in board.pins if name not in board.without_pwm)
            return f"the {board.title} has PWM only on {able}, not {wire.pin}"
        own = _pwm_slice(board, wire.pin)
        for part in parts:
            for other, job in part.timers().items():
                if own is not None and own == _pwm_slice(board, other):
                    return f"{wire.pin} shares PWM slice {own} with {other}, which {job}"
        return None

    def start(self, boards: Sequence[Board]) -> Call:
        return Call("hal.drivers.pwm_buzzer.PwmBuzzer", pin(self.pin))

    def sheet(self, board: Board) -> Sheet:
        return Sheet(
            "Passive piezo",
            buy=["Passive piezo buzzer and a 100 ohm resistor"],
            connections=[
                joined(board, self.pin, "+", "buzzer +, through 100 ohms"),
                ground(board, "buzzer -"),
            ],
            inline={"+": ("100 Ω",)},
        )


def _pwm_slice(board: Board, name: str) -> int | None:
    number = board.gpio(name)
    if number is None:
        return None
    return number // 2 % 8 if number < 32 else 8 + number // 2 % 4
