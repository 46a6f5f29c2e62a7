"""Three wires from a UART to another console: the [line]."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from boards.catalogue import Board
from boards.parts.calls import Call, clock, pin
from boards.parts.part import Part, Wire
from boards.parts.sheet import Sheet, ground, joined
from boards.table import Table

# A wire is labelled with its far end, and the two cross.
_TO_RX, _TO_TX = "its RX", "its TX"
_PI_PINS = {_TO_RX: "D14", _TO_TX: "D15"}
_PI_DEVICE = "/dev/serial0"
_PI_UART_ON = (
    "Turn the serial port on, with no login shell on it: "
    "sudo raspi-config, Interface Options, Serial Port"
)


@dataclass(frozen=True)
class Uart(Part):
    section = "line"
    kind = "uart"

    tx_pin: str
    rx_pin: str

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(table.get("tx_pin", str), table.get("rx_pin", str))

    def wires(self) -> Iterator[Wire]:
        yield Wire(self.key("tx_pin"), _TO_RX, self.tx_pin)
        yield Wire(self.key("rx_pin"), _TO_TX, self.rx_pin)

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        receives = wire.signal == _TO_TX
        unable = f"{wire.pin} is no UART's {'RX' if receives else 'TX'}"
        number, sender = board.gpio(wire.pin), board.gpio(self.tx_pin)
        if board.linux and wire.pin != _PI_PINS[wire.signal]:
            return unable
        if number is not None:
            if number % 4 != receives:
                return unable
            if receives and sender is not None and _uart(number) != _uart(sender):
                return f"{wire.pin} belongs to another UART than {self.tx_pin}"
        return super().pin_fault(board, wire, parts)

    def heap_bytes(self, board: Board) -> int:
        return 1000

    def start(self, boards: Sequence[Board]) -> Call:
        if boards[0].linux:
            return Call("hal.drivers.serial_line.SerialLine", _PI_DEVICE, clock(boards))
        ends = pin(self.tx_pin), pin(self.rx_pin)
        return Call("hal.drivers.uart_line.UartLine", *ends, clock(boards))

    def sheet(self, board: Board) -> Sheet:
        return Sheet(
            "The other console",
            buy=["Three wires to the other console, and two 1 kilohm resistors"],
            connections=[
                joined(board, self.tx_pin, _TO_RX, "the other console's RX, through 1 kilohm"),
                joined(board, self.rx_pin, _TO_TX, "the other console's TX, through 1 kilohm"),
                ground(board, "the other console's GND"),
            ],
            steps=[_PI_UART_ON] * board.linux,
            inline={_TO_RX: ("1 kΩ",), _TO_TX: ("1 kΩ",)},
            notes=["The wires cross. 3.3 V only."],
        )


def _uart(gpio: int) -> int:
    """Which of an RP2's two a pin belongs to."""
    return (gpio + 4) // 8 % 2
