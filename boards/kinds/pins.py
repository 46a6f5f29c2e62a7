"""Push buttons, each between a pin and ground. A [buttons] section is one of these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from boards.catalogue import OWN_BUTTON, Board
from boards.parts.calls import Call, clock, pins
from boards.parts.part import Input, Part, Wire
from boards.parts.sheet import Sheet, counted, ground, joined
from boards.table import Table
from hal.buttons import NAMES


@dataclass(frozen=True)
class Pins(Input):
    kind = "pins"

    pins: tuple[str, ...]  # In the order of NAMES, with "" for a button that is elsewhere.

    @classmethod
    def key_names(cls) -> list[str]:
        return [*NAMES, "player"]

    @classmethod
    def read(cls, table: Table) -> Self:
        given = [table.get(name, str, default="") for name in NAMES]
        if not any(given):
            raise table.error("a", 'missing; give a pin for at least one button, like a = "GP20"')
        while not given[-1]:
            given.pop()
        return cls(tuple(given))

    @property
    def offers(self) -> Sequence[int]:
        return [button for button, name in enumerate(self.pins) if name]

    def wires(self) -> Iterator[Wire]:
        for button in self.offers:
            yield Wire(self.key(NAMES[button]), NAMES[button], self.pins[button])

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        return (
            None if board.place(wire.pin) == OWN_BUTTON else super().pin_fault(board, wire, parts)
        )

    def start(self, boards: Sequence[Board]) -> Call:
        fitted = pins(filter(None, self.pins))
        if boards[0].linux:
            scanner = Call("hal.drivers.pi_buttons.PolledButtons", fitted, clock(boards))
        else:
            scanner = Call("hal.drivers.keypad_buttons.KeypadButtons", fitted)
        if all(self.pins):
            return scanner
        return Call("hal.drivers.renumbered.Renumbered", scanner, tuple(self.offers))

    def sheet(self, board: Board) -> Sheet:
        wired = [
            joined(board, name, button, f"button {button.upper()}")
            for _, button, name in self.wires()
        ]
        to_buy = sum(connection.place != OWN_BUTTON for connection in wired)
        return Sheet(
            "Push buttons",
            buy=[counted(to_buy, "push button")] if to_buy else [],
            connections=[*wired, ground(board, "every button's other leg")],
            switches=True,
        )
