"""What HUB75 panels have in common, whichever computer scans them."""

from dataclasses import dataclass
from typing import Any, ClassVar

from boards.catalogue import Board
from boards.parts.panel import COLOUR_ORDERS, LARGEST, Panel
from boards.parts.sheet import GROUND, PLUG, Connection, Tile, counted
from boards.table import Table

COLOUR_SIGNALS = ("R1", "G1", "B1", "R2", "G2", "B2")
E_JUMPER = (
    "Close the address E solder jumper, to the socket pin that the panel's data sheet "
    "names: 8 or 16. Without it, half of the picture is missing."
)
E_OR_GROUND = "E or GND"
_SOCKET = "R1 G1 B1 GND R2 G2 B2 E A B C D CLK LAT OE GND".split()  # noqa: SIM905
_HEIGHTS = (16, 32, 64)


def address_lines(height: int) -> int:
    """HUB75 lights two rows at a time."""
    return height.bit_length() - 2


def socket_signals(panel: Panel) -> list[str]:
    """What each pin of a HUB75 input carries, from pin 1. An unused address line is ground."""
    used = {wire.signal for wire in panel.wires()}
    signals = [name if name in used else GROUND for name in _SOCKET]
    if "E" in used:  # Makers differ on which of the two it is.
        signals[7] = signals[15] = E_OR_GROUND
    return signals


@dataclass(frozen=True, kw_only=True)
class Scanned(Panel):
    """A tile is one panel of the chain; 0 stands for the usual size."""

    fed_from_top: ClassVar[bool] = True  # Which row of a stack takes the cable from the board.

    tile_width: int = 0
    tile_height: int = 0
    serpentine_tiles: bool = False

    @staticmethod
    def read_shape(table: Table) -> dict[str, Any]:
        width = table.choice("width", range(32, LARGEST + 1, 32))
        stacked = "tile_height" in table
        tile_height = table.choice("tile_height", _HEIGHTS) if stacked else 0
        heights = range(tile_height, LARGEST + 1, tile_height) if stacked else _HEIGHTS
        widths = [tile for tile in range(32, width + 1, 32) if width % tile == 0]
        return {
            "width": width,
            "height": table.choice("height", heights),
            "colour_order": table.choice("colour_order", COLOUR_ORDERS, default="RGB"),
            "tile_width": table.choice("tile_width", widths) if "tile_width" in table else 0,
            "tile_height": tile_height,
            "serpentine_tiles": table.get("serpentine_tiles", bool, default=False),
        }

    @property
    def tile(self) -> tuple[int, int]:
        height = self.tile_height or self.height
        usual = 32 if self.width % 64 or height == 16 else 64
        return self.tile_width or usual, height

    def chain(self) -> list[Tile]:
        """The first pixels sent travel furthest, so an upright row is fed from its right."""
        width, height = self.tile
        rows = list(enumerate(range(0, self.height, height)))
        tiles = []
        for row, y in rows if self.fed_from_top else reversed(rows):
            turned = self.serpentine_tiles and row % 2 == 1
            lefts = range(0, self.width, width)
            for x in lefts if turned else reversed(lefts):
                inlet = (x if turned else x + width, y + height / 2)
                tiles.append(Tile(x, y, width, height, inlet, turn=180 * turned))
        return tiles

    def panels_to_buy(self) -> str:
        width, height = self.tile
        count = len(self.chain())
        panels = counted(count, f"{width}x{height} HUB75 panel").removeprefix("1 ")
        return f"{panels}, 1/{height // 2} scan, with {'their' if count > 1 else 'its'} cables"

    def power_note(self) -> str:
        return (
            f"All white, the picture draws an estimated {self.white_amps:.0f} A, and on some "
            "panels twice that. The games' screens are mostly dark."
        )

    def plug(self, board: Board) -> Connection:
        return Connection("HUB75", board.hub75_socket, PLUG, "the panel's input socket")

    def jumper(self, board: Board) -> list[str]:
        return [E_JUMPER] if board.hub75_socket and board.e_jumper and self.tile[1] > 32 else []
