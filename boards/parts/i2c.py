"""What the parts on an I2C bus have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from boards import linux
from boards.catalogue import I2C_SOCKET, Board
from boards.parts.calls import Call, clock, pin
from boards.parts.part import Input, Part, Wire
from boards.parts.sheet import PLUG, Connection, Sheet, ground, joined, rail
from boards.table import Table

_HERTZ = 400_000
_LINUX_HERTZ = 100_000  # Linux sets the speed itself, and Blinka warns of any other figure.


@dataclass(frozen=True, kw_only=True)
class OnI2c(Part):
    sda_pin: str
    scl_pin: str
    address: int

    @staticmethod
    def read_bus(table: Table, addresses: range) -> dict[str, Any]:
        address = table.get("address", int, default=addresses[0])
        if address not in addresses:
            choices = ", ".join(map(hex, addresses))
            raise table.error("address", f"cannot be {address:#x}; choose from {choices}")
        pins = {key: table.get(key, str, default="") for key in ("sda_pin", "scl_pin")}
        return {**pins, "address": address}

    @property
    def addresses(self) -> tuple[int, ...]:
        return (self.address,)

    def fitted(self, board: Board) -> Self:
        sda, scl = board.i2c or ("SDA", "SCL")
        return replace(self, sda_pin=self.sda_pin or sda, scl_pin=self.scl_pin or scl)

    def wires(self) -> Iterator[Wire]:
        yield Wire(self.key("sda_pin"), "SDA", self.sda_pin)
        yield Wire(self.key("scl_pin"), "SCL", self.scl_pin)

    def shares(self, wire: Wire) -> bool:
        return True

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        for other in self._before(parts):
            same = self.sda_pin == other.sda_pin, self.scl_pin == other.scl_pin
            if all(same) and (both := set(self.addresses) & set(other.addresses)):
                raise self.error("address", f"{min(both):#x} is already {other.key('address')}")
            if any(same) and not all(same):
                raise self.error(
                    "scl_pin" if same[0] else "sda_pin",
                    f"to share a bus, give both of its pins: {other.sda_pin} and {other.scl_pin}",
                )

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        is_clock = wire.signal == "SCL"
        if board.linux and board.i2c and wire.pin != board.i2c[is_clock]:
            return f"a Raspberry Pi has {wire.signal} on {board.i2c[is_clock]}"
        number, sda = board.gpio(wire.pin), board.gpio(self.sda_pin)
        if number is not None:
            if number % 2 != is_clock:
                return f"{wire.pin} cannot be {wire.signal}"
            if is_clock and sda is not None and _controller(number) != _controller(sda):
                return f"{wire.pin} is not on the I2C controller of {self.sda_pin}"
            for other in self._before(parts):
                taken = None if is_clock else board.gpio(other.sda_pin)
                if taken not in (None, number) and _controller(taken) == _controller(number):
                    return f"{wire.pin}'s I2C controller is on {other.sda_pin}; share that bus"
        return super().pin_fault(board, wire, parts)

    def prepare_pi(self) -> None:
        if not linux.I2C_DEVICE.exists():
            raise linux.HardwareError(f"I2C is off; run `{linux.I2C_ON}`")

    def bus(self, boards: Sequence[Board]) -> Call:
        hertz = _LINUX_HERTZ if boards[0].linux else _HERTZ
        return Call("hal.drivers.i2c_bus.bus_on", pin(self.scl_pin), pin(self.sda_pin), hertz)

    def bus_sheet(self, board: Board, title: str, name: str, buy: str) -> Sheet:
        """At 3.3 V, since the part pulls the signals up to its own supply."""
        if {board.place(self.sda_pin), board.place(self.scl_pin)} == {I2C_SOCKET}:
            cable = Connection("I2C", I2C_SOCKET, PLUG, f"the {name}'s socket")
            return Sheet(title, [buy, "STEMMA QT cable"], [cable])
        wires = [
            rail(board, "3V3", "VIN", f"{name} VIN"),
            *(joined(board, at, signal, f"{name} {signal}") for _, signal, at in self.wires()),
            ground(board, f"{name} GND"),
        ]
        steps = [f"Turn I2C on: {linux.I2C_ON}"] if board.linux else []
        return Sheet(title, [buy], wires, steps=steps)

    def _before(self, parts: Sequence[Part]) -> Iterator["OnI2c"]:
        for part in parts:
            if part is self:
                return
            if isinstance(part, OnI2c):
                yield part


@dataclass(frozen=True)
class Pad(OnI2c, Input):
    """An input whose driver is a hal.drivers.i2c_pad.I2cPad."""

    driver: ClassVar[str]
    possible_addresses: ClassVar[range]
    title: ClassVar[str]
    end: ClassVar[str]  # What the wires go to.
    buy: ClassVar[str]

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(**cls.read_bus(table, cls.possible_addresses))

    def start(self, boards: Sequence[Board]) -> Call:
        return Call(self.driver, self.bus(boards), self.address, clock(boards))

    def sheet(self, board: Board) -> Sheet:
        return self.bus_sheet(board, self.title, self.end, self.buy)

    def heap_bytes(self, board: Board) -> int:
        return 3500


def _controller(gpio: int | None) -> int | None:
    return None if gpio is None else gpio // 2 % 2
