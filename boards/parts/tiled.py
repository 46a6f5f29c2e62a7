"""One description of tiles for every kind of panel: where the chain starts, how it winds, and how
each tile hangs. Everything is as seen from the front."""

import struct
from dataclasses import dataclass
from itertools import product
from typing import Any, ClassVar, TypeVar

from boards.parts.panel import Panel
from boards.parts.sheet import Tile
from boards.table import Table

T = TypeVar("T")
TURNS = (0, 90, 180, 270)
CORNERS = ("top left", "top right", "bottom right", "bottom left")  # Clockwise.
ROWS, COLUMNS = "rows", "columns"


def read_each(table: Table, key: str, choices: tuple[T, ...], words: str) -> T | tuple[T, ...]:
    """One value for every tile, or a list with each tile's own."""
    if key not in table or not isinstance(listed := table[key], list):
        return table.choice(key, choices, default=choices[0])
    if not listed or any(type(one) is not type(choices[0]) or one not in choices for one in listed):
        raise table.error(key, f"must hold {words} for each tile")
    return tuple(listed)


def read_hanging(table: Table) -> tuple[int | tuple[int, ...], bool | tuple[bool, ...]]:
    return (
        read_each(table, "rotation", TURNS, "0, 90, 180 or 270"),
        read_each(table, "mirrored", (False, True), "true or false"),
    )


def of_tile(value: T | tuple[T, ...], number: int = 0) -> T:
    return value[number] if isinstance(value, tuple) else value


@dataclass(frozen=True, kw_only=True)
class Tiled(Panel):
    # Whether a run that goes back has its tiles upside down, as short cables demand.
    turns_back: ClassVar[bool] = True

    first_tile: str
    chain_along: str
    serpentine_tiles: bool
    rotation: int | tuple[int, ...]
    mirrored: bool | tuple[bool, ...]
    built_in: bool

    @staticmethod
    def read_tiles(table: Table, first_tile: str, along: str = ROWS) -> dict[str, Any]:
        """The arguments are the kind's defaults."""
        rotation, mirrored = read_hanging(table)
        return {
            "first_tile": table.choice("first_tile", CORNERS, default=first_tile),
            "chain_along": table.choice("chain_along", (ROWS, COLUMNS), default=along),
            "serpentine_tiles": table.get("serpentine_tiles", bool, default=False),
            "rotation": rotation,
            "mirrored": mirrored,
            "built_in": table.get("built_in", bool, default=False),
        }

    @property
    def tile(self) -> tuple[int, int]:
        """The size of one, before it is turned."""
        raise NotImplementedError

    def led(self, x: int, y: int) -> int:
        """The number that the hardware gives this LED of an unturned tile."""
        raise NotImplementedError

    def turned(self, size: tuple[int, int], number: int = 0) -> tuple[int, int]:
        """A tile's size as it hangs, from its own; or the other way round."""
        return size[::-1] if of_tile(self.rotation, number) % 180 else size

    @property
    def tile_count(self) -> int:
        return self.width * self.height // (self.tile[0] * self.tile[1])

    def check_tiles(self) -> None:
        size = self.turned(self.tile)
        for key, side in zip(("width", "height"), size):
            if getattr(self, key) % side:
                raise self.error(key, f"must be a multiple of a tile's {key}, {side}")
        for key in ("rotation", "mirrored"):
            if isinstance(listed := getattr(self, key), tuple) and len(listed) != self.tile_count:
                raise self.error(key, f"gives {len(listed)} values for {self.tile_count} tiles")
        if any(self.turned(self.tile, number) != size for number in range(self.tile_count)):
            raise self.error("rotation", "cannot mix upright and sideways tiles of this shape")

    def chain(self) -> list[Tile]:
        """The tiles in their order, from the board."""
        width, height = self.turned(self.tile)
        lefts = range(0, self.width, width)[:: -1 if "right" in self.first_tile else 1]
        tops = range(0, self.height, height)[:: -1 if "bottom" in self.first_tile else 1]
        runs = [[(x, y) for x in lefts] for y in tops]
        if self.chain_along == COLUMNS:
            runs = [[(x, y) for y in tops] for x in lefts]
        tiles: list[Tile] = []
        for number, run in enumerate(runs):
            backwards = self.serpentine_tiles and number % 2 == 1
            for x, y in reversed(run) if backwards else run:
                turn = of_tile(self.rotation, len(tiles))
                if backwards and self.turns_back and isinstance(self.rotation, int):
                    turn = (turn + 180) % 360
                tiles.append(Tile(x, y, width, height, turn, of_tile(self.mirrored, len(tiles))))
        return tiles

    def pixel(self, tile: Tile, x: int, y: int) -> int:
        """Where an LED of this tile is in the picture, counted row by row."""
        across, down = tile.point(x + 0.5, y + 0.5)
        return int(down) * self.width + int(across)

    def places(self, leds_per_tile: int) -> bytes:
        """For a driver: two bytes for each pixel, low first, with the number of its LED."""
        places = [0] * (self.width * self.height)
        for number, tile in enumerate(self.chain()):
            for x, y in product(*map(range, self.tile)):
                places[self.pixel(tile, x, y)] = number * leds_per_tile + self.led(x, y)
        return struct.pack(f"<{len(places)}H", *places)
