"""HUB75 panels, scanned by CircuitPython's rgbmatrix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from boards.catalogue import MATRIX_SOCKET, Board
from boards.parts.calls import Call, OnBoards, pin, pins
from boards.parts.panel import OWN_SUPPLY
from boards.parts.part import Part, Wire
from boards.parts.scanned import (
    COLOUR_SIGNALS,
    ONLY_ON_A_PI,
    Scanned,
    address_lines,
    socket_signals,
)
from boards.parts.sheet import GROUND, Connection, Sheet, ground, joined
from boards.parts.tiled import ROWS, of_tile
from boards.table import Table

_SHALLOWEST, _DEEPEST = 2, 5
_REHUNG_BYTES = 1000
_USB_PIXELS = 2048  # What a board can feed from the 3 A of its USB-C.


@dataclass(frozen=True, kw_only=True)
class Hub75(Scanned):
    kind = "hub75"

    bit_depth: int
    double_buffer: bool | None  # None leaves it to the board's memory.
    rgb_pins: tuple[str, ...]
    address_pins: tuple[str, ...]
    clock_pin: str
    latch_pin: str
    output_enable_pin: str

    @classmethod
    def read(cls, table: Table) -> Self:
        panel = cls(
            **cls.read_shape(table),
            bit_depth=table.number("bit_depth", _SHALLOWEST, _DEEPEST, default=4),
            double_buffer=table.get("double_buffer", bool) if "double_buffer" in table else None,
            rgb_pins=table.texts("rgb_pins"),
            address_pins=table.texts("address_pins"),
            clock_pin=table.get("clock_pin", str),
            latch_pin=table.get("latch_pin", str),
            output_enable_pin=table.get("output_enable_pin", str),
        )
        if len(panel.rgb_pins) != len(COLOUR_SIGNALS):
            raise table.error("rgb_pins", f"must be six pins, for {' '.join(COLOUR_SIGNALS)}")
        panel.check_tiles()
        if panel.multiplexing:
            raise table.error("multiplexing", ONLY_ON_A_PI)
        height, given = panel.tile[1], len(panel.address_pins)
        if given != (needed := address_lines(height)):
            problem = f"a height of {height} takes {needed} pins, not {given}"
            if of_tile(panel.rotation) % 180:
                problem += "; give the width and the height as the panel hangs, on its side"
            elif given < needed:
                problem += f"; a 1/{1 << given} scan is not supported here: {ONLY_ON_A_PI}"
                if given >= 3 and "tile_height" not in table:
                    problem += f". If these are stacked panels, give tile_height = {2 << given}"
            raise table.error("address_pins", problem)
        return panel

    def wires(self) -> Iterator[Wire]:
        for signal, name in zip(COLOUR_SIGNALS, self.rgb_pins):
            yield Wire(self.key("rgb_pins"), signal, name)
        for signal, name in zip("ABCDE", self.address_pins):
            yield Wire(self.key("address_pins"), signal, name)
        yield Wire(self.key("clock_pin"), "CLK", self.clock_pin)
        yield Wire(self.key("latch_pin"), "LAT", self.latch_pin)
        yield Wire(self.key("output_enable_pin"), "OE", self.output_enable_pin)

    @property
    def darkest(self) -> int:
        return 256 >> self.bit_depth

    def as_lit(self, level: int) -> int:
        return level // self.darkest * 255 // (255 // self.darkest)

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        if board.linux:
            raise self.error("kind", 'a Raspberry Pi drives HUB75 as "hub75-bonnet"')

    def pin_fault(self, board: Board, wire: Wire, parts: Sequence[Part]) -> str | None:
        if not board.hub75_socket:
            return super().pin_fault(board, wire, parts)
        if board.place(wire.pin) != MATRIX_SOCKET:
            return f"not {wire.pin}; only the pins of the HUB75 socket drive a panel"
        return None

    def timers(self) -> Mapping[str, str]:
        return {self.rgb_pins[0]: "times the matrix"}

    def _doubled(self, board: Board) -> bool:
        """A second scan buffer is 8 KB on a Pico, which the games need more.

        Without one, each refresh rewrites the buffer that is being scanned. Where the colour and
        clock pins share a byte of the port, as on a MatrixPortal M4, unchanged rows keep their
        values. Otherwise the buffer is cleared first, and a row can miss one scan.
        """
        return not board.chip.short_of_memory if self.double_buffer is None else self.double_buffer

    def _word_bytes(self, board: Board) -> int:
        """Protomatter stores as much of the port as spans the colour and clock pins."""
        numbers = [board.gpio(name) for name in (*self.rgb_pins, self.clock_pin)]
        used = {number // 8 for number in numbers if number is not None}
        return 1 if len(used) <= 1 else 2 if used in ({0, 1}, {2, 3}) else 4

    def heap_bytes(self, board: Board) -> int:
        pixels = self.width * self.height
        scanned = pixels // 2 * self.bit_depth * self._word_bytes(board)
        indices = pixels if self.bit_depth == _DEEPEST else 0
        rehung = 2 * (pixels + pixels // self.tile_count) + _REHUNG_BYTES if self._is_rehung else 0
        return 2 * pixels + scanned * (1 + self._doubled(board)) + indices + rehung

    @property
    def _is_rehung(self) -> bool:
        """Whether the chain differs from the two that rgbmatrix lays out by itself."""
        usual = replace(
            self, first_tile=self.usual_corner, chain_along=ROWS, rotation=0, mirrored=False
        )
        return self.chain() != usual.chain()

    def leaner(self, board: Board) -> Iterator[tuple[str, Part]]:
        lean, changes = replace(self, double_buffer=False), []
        if self._doubled(board):
            changes.append("double_buffer = false")
            yield changes[0], lean
        used = {wire.pin for wire in self.wires()}
        moved = [replace(lean, clock_pin=name) for name in board.pins if name not in used]
        nearest = min([lean, *moved], key=lambda panel: panel._word_bytes(board))
        if nearest is not lean and not board.hub75_socket:
            lean = nearest
            changes.append(f'clock_pin = "{lean.clock_pin}"')
            yield " and ".join(changes), lean
        for depth in range(self.bit_depth - 1, _SHALLOWEST - 1, -1):
            yield " and ".join([*changes, f"bit_depth = {depth}"]), replace(lean, bit_depth=depth)

    def start(self, boards: Sequence[Board]) -> Call:
        doubled = tuple(board.id for board in boards if self._doubled(board))
        size = self.width, self.height
        width, height = (self.tile_count * self.tile[0], self.tile[1]) if self._is_rehung else size
        matrix = Call(
            "rgbmatrix.RGBMatrix",
            width=width,
            height=height,
            bit_depth=self.bit_depth,
            doublebuffer=OnBoards(doubled) if 0 < len(doubled) < len(boards) else bool(doubled),
            rgb_pins=pins(self.rgb_pins),
            addr_pins=pins(self.address_pins),
            clock_pin=pin(self.clock_pin),
            latch_pin=pin(self.latch_pin),
            output_enable_pin=pin(self.output_enable_pin),
            tile=height // self.tile[1],
            serpentine=self.serpentine_tiles,
        )
        if self._is_rehung:
            matrix = Call("hal.drivers.rehung.Rehung", matrix, *size, self.steps())
        driver = Call("hal.drivers.hub75.Hub75", matrix, self.bit_depth, self.colour_order)
        return driver.after(Call("displayio.release_displays"))

    def powered_by(self, board: Board) -> bool:
        return bool(board.hub75_socket) and self.width * self.height <= _USB_PIXELS

    def sheet(self, board: Board) -> Sheet:
        loose, by_board = not board.hub75_socket, self.powered_by(board)
        buy = [self.panels_to_buy()]
        power = [self.power_note(), OWN_SUPPLY]
        notes = ["Close the board's address E jumper."] if self.jumper(board) else []
        if by_board:
            power[1] = "Screw the panel's power cable to the board's 5V and GND, which are outputs."
        if loose:
            buy.append("Two 74AHCT245 level shifters, if the panel does not take 3.3 V signals")
            power.append(
                "The board's signals are 3.3 V. Most panels take that; one that stays dark or "
                "sparkles needs every signal raised by the level shifters, powered from its 5 V."
            )
            notes.append("Some panels need 74AHCT245 shifters.")
        return Sheet(
            f"{self.title} panel",
            buy=[*buy, "USB-C supply: 5 V, 3 A" if by_board else f"Supply: {self.supply}"],
            connections=self._loose_wires(board) if loose else [self.plug(board)],
            power=power,
            steps=self.jumper(board),
            notes=notes,
            socket=socket_signals(self) if loose else (),
            chain=self.chain_map(),
            supply=["The board's", "screw posts"] if by_board else ["Supply", self.supply],
        )

    def _loose_wires(self, board: Board) -> list[Connection]:
        socket = list(enumerate(socket_signals(self), 1))
        ends = {name: f"panel {name} (pin {at})" for at, name in socket}
        grounds = "pins " + ", ".join(str(at) for at, name in socket if name == GROUND)
        if len(self.address_pins) == 5:
            ends["E"] = "panel E (pin 8, or 16 if its data sheet says so)"
            grounds = "pin 4, and whichever of 8 and 16 is not E"
        return [
            *(joined(board, name, signal, ends[signal]) for _, signal, name in self.wires()),
            ground(board, f"panel GND ({grounds})", for_panel=True),
        ]
