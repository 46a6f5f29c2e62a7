"""A PyBadge's own keys: Start is a second B, and Select is EXTRA."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from boards.catalogue import Board
from boards.parts.calls import Call, pins
from boards.parts.part import Input, Part, Wire
from boards.parts.sheet import Sheet
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B

_PINS = ("BUTTON_CLOCK", "BUTTON_OUT", "BUTTON_LATCH")
_KEYS = (B, A, B, EXTRA, RIGHT, DOWN, UP, LEFT)  # As they are shifted out.


@dataclass(frozen=True)
class PybadgeKeys(Input):
    kind = "pybadge-keys"

    def wires(self) -> Iterator[Wire]:
        return (Wire(self.key("kind"), name, name) for name in _PINS)

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        if not all(map(board.has, _PINS)):
            raise self.error("kind", f"the {board.title} has no such keys")

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        return None

    def heap_bytes(self, board: Board) -> int:
        return 1200

    def start(self, boards: Sequence[Board]) -> Call:
        keys = Call("hal.drivers.shift_keys.ShiftKeys", *pins(_PINS))
        return Call("hal.drivers.renumbered.Renumbered", keys, _KEYS)

    def sheet(self, board: Board) -> Sheet:
        return Sheet("Its own keys", notes=["Built in"])
