"""What HUB75 panels have in common, whichever computer scans them."""

from dataclasses import dataclass
from typing import Any, ClassVar

from boards.catalogue import Board
from boards.parts.panel import COLOUR_ORDERS, LARGEST, Panel
from boards.parts.sheet import GROUND, PLUG, Connection, Tile, counted
from boards.parts.tiled import COLUMNS, CORNERS, ROWS, Tiled, of_tile, read_hanging
from boards.table import Table

COLOUR_SIGNALS = ("R1", "G1", "B1", "R2", "G2", "B2")
E_JUMPER = (
    "Close the address E solder jumper, to the socket pin that the panel's data sheet "
    "names: 8 or 16. Without it, half of the picture is missing."
)
E_OR_GROUND = "E or GND"
_SOCKET = "R1 G1 B1 GND R2 G2 B2 E A B C D CLK LAT OE GND".split()  # noqa: SIM905
ONLY_ON_A_PI = "only a Raspberry Pi 3, 4 or Zero 2 W can drive an outdoor panel's scan (pi-hub75)"
_HEIGHTS = (16, 32, 64)
_LAST_MULTIPLEXING = 22  # That rpi-rgb-led-matrix has.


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
class Scanned(Tiled):
    """The first pixels sent travel furthest, so an unturned panel is fed from its right."""

    usual_corner: ClassVar[str] = "top right"

    tile_width: int  # As it hangs.
    tile_height: int
    multiplexing: int

    @classmethod
    def read_shape(cls, table: Table) -> dict[str, Any]:
        """Unless the profile says otherwise, the chain is turned and mirrored with its panels."""
        turn, mirrored = map(of_tile, read_hanging(table))
        corner = (CORNERS.index(cls.usual_corner) + turn // 90) % 4 ^ mirrored
        across, down = ("height", "width") if turn % 180 else ("width", "height")
        width = table.choice(across, range(32, LARGEST + 1, 32))
        stacked = f"tile_{down}" in table
        tile_height = table.choice(f"tile_{down}" if stacked else down, _HEIGHTS)
        widths = [tile for tile in range(32, width + 1, 32) if width % tile == 0]
        usual_width = 32 if width % 64 or tile_height == 16 else 64
        return cls.read_tiles(table, CORNERS[corner], COLUMNS if turn % 180 else ROWS) | {
            across: width,
            down: table.choice(down, range(tile_height, LARGEST + 1, tile_height)),
            f"tile_{across}": table.choice(f"tile_{across}", widths, default=usual_width),
            f"tile_{down}": tile_height,
            "colour_order": table.choice("colour_order", COLOUR_ORDERS, default="RGB"),
            "multiplexing": table.number("multiplexing", 0, _LAST_MULTIPLEXING, default=0),
        }

    @property
    def tile(self) -> tuple[int, int]:
        return self.turned((self.tile_width, self.tile_height))

    def chain(self) -> list[Tile]:
        width, height = self.tile
        return [tile._replace(inlet=tile.point(width, height / 2)) for tile in super().chain()]

    def steps(self) -> tuple[tuple[int, int, int], ...]:
        """For a driver, which sees the chain as one row, with the furthest panel on its left.

        For each panel: its first LED's pixel, and how far on the next LED and the next row are.
        """
        corners = (
            (self.pixel(tile, 0, 0), self.pixel(tile, 1, 0), self.pixel(tile, 0, 1))
            for tile in reversed(self.chain())
        )
        return tuple((first, beside - first, below - first) for first, beside, below in corners)

    def chain_map(self) -> list[Tile]:
        """Empty where it would tell nothing."""
        chain = self.chain()
        return chain if len(chain) > 1 or chain[0].turn or chain[0].mirrored else []

    def panels_to_buy(self) -> str:
        width, height = self.tile
        count = self.tile_count
        panels = counted(count, f"{width}x{height} HUB75 panel").removeprefix("1 ")
        scan = "outdoor" if self.multiplexing else f"1/{height // 2} scan"
        return f"{panels}, {scan}, with {'their' if count > 1 else 'its'} cables"

    def power_note(self) -> str:
        return (
            f"All white, the picture draws an estimated {self.white_amps:.0f} A, and on some "
            "panels twice that. The games' screens are mostly dark."
        )

    def plug(self, board: Board) -> Connection:
        return Connection("HUB75", board.hub75_socket, PLUG, "the panel's input socket")

    def jumper(self, board: Board) -> list[str]:
        has_e = self.tile[1] > 32 and not self.multiplexing
        return [E_JUMPER] if board.hub75_socket and board.e_jumper and has_e else []
