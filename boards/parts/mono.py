"""What panels of one-colour modules have in common: how the modules are laid out."""

import math
import struct
from dataclasses import dataclass
from typing import Any, ClassVar

from boards.catalogue import Board
from boards.parts.panel import LARGEST, LED_COLOURS, SMALLEST, TURNS, Panel
from boards.parts.sheet import Tile
from boards.table import Table

_CORNERS = ("top left", "top right", "bottom left", "bottom right")
_DRIVER_BYTES = 1500


@dataclass(frozen=True, kw_only=True)
class Mono(Panel):
    module_bytes: ClassVar[int]  # Of one chip's memory.
    module_milliamps: ClassVar[int]  # When it is dark.
    led_microamps: ClassVar[int]  # On average, at full intensity.

    colour_order: str = ""
    colour: str
    intensity: int
    rotation: int | tuple[int, ...]
    mirrored: bool
    first_tile: str
    serpentine_tiles: bool

    @classmethod
    def key_names(cls) -> list[str]:
        return [key for key in super().key_names() if key != "colour_order"]

    @staticmethod
    def read_layout(table: Table, intensity: int, first_tile: str) -> dict[str, Any]:
        """The arguments are the kind's defaults."""
        rotation: int | tuple[int, ...]
        if "rotation" in table and isinstance(listed := table["rotation"], list):
            rotation = tuple(listed)
            if not rotation or any(type(turn) is not int or turn not in TURNS for turn in rotation):
                raise table.error("rotation", "must hold 0, 90, 180 or 270 for each module")
        else:
            rotation = table.choice("rotation", TURNS, default=0)
        return {
            "width": table.number("width", SMALLEST, LARGEST),
            "height": table.number("height", SMALLEST, LARGEST),
            "colour": table.choice("colour", LED_COLOURS, default="red"),
            "intensity": table.number("intensity", 0, 15, default=intensity),
            "rotation": rotation,
            "mirrored": table.get("mirrored", bool, default=False),
            "first_tile": table.choice("first_tile", _CORNERS, default=first_tile),
            "serpentine_tiles": table.get("serpentine_tiles", bool, default=False),
        }

    @property
    def module(self) -> tuple[int, int]:
        """The size of one, before it is turned."""
        raise NotImplementedError

    def bit(self, x: int, y: int) -> int:
        """Where in its chip's memory this LED of an unturned module is."""
        raise NotImplementedError

    def check_layout(self, most_modules: int) -> None:
        turns = (self.rotation,) if isinstance(self.rotation, int) else self.rotation
        if len({self._size(turn) for turn in turns}) > 1:
            raise self.error("rotation", "cannot mix upright and sideways modules of this shape")
        for key, tile in zip(("width", "height"), self._size(turns[0])):
            if getattr(self, key) % tile:
                raise self.error(key, f"must be a multiple of a module's {key}, {tile}")
        if self.modules > most_modules:
            raise self.error(
                "width", f"that takes {self.modules} modules, of {most_modules} at most"
            )
        if not isinstance(self.rotation, int) and len(turns) != self.modules:
            raise self.error("rotation", f"gives {len(turns)} turns for {self.modules} modules")

    def _size(self, turn: int) -> tuple[int, int]:
        return self.module[::-1] if turn % 180 else self.module

    @property
    def modules(self) -> int:
        return self.width * self.height // math.prod(self.module)

    def chain(self) -> list[Tile]:
        """The modules in their order. A row that runs backwards is a strip turned upside down."""
        rotation = self.rotation
        width, height = self._size(rotation if isinstance(rotation, int) else rotation[0])
        tops = range(0, self.height, height)[:: -1 if "bottom" in self.first_tile else 1]
        tiles: list[Tile] = []
        for row, y in enumerate(tops):
            backwards = self.serpentine_tiles and row % 2 == 1
            from_right = ("right" in self.first_tile) != backwards
            for x in range(0, self.width, width)[:: -1 if from_right else 1]:
                if isinstance(rotation, int):
                    turn = (rotation + 180 * backwards) % 360
                else:
                    turn = rotation[len(tiles)]
                starts_row = not tiles or tiles[-1].y != y
                inlet = (x + width * from_right, y + height / 2) if starts_row else None
                tiles.append(Tile(x, y, width, height, inlet, turn=turn))
        return tiles

    def places(self) -> list[int]:
        """For each pixel, row by row, the number of its bit in the chips' memory, end to end."""
        places = [0] * (self.width * self.height)
        for number, tile in enumerate(self.chain()):
            for at in range(tile.width * tile.height):
                y, x = divmod(at, tile.width)
                pixel = (tile.y + y) * self.width + tile.x + x
                across, down = tile.width, tile.height
                if self.mirrored:
                    x = across - 1 - x
                for _ in range(tile.turn // 90):
                    x, y, across, down = y, across - 1 - x, down, across
                places[pixel] = number * 8 * self.module_bytes + self.bit(x, y)
        return places

    def driver_arguments(self) -> tuple[int, int, bytes, int]:
        """What hal.drivers.mono.MonoDisplay's subclasses end with."""
        places = self.places()
        return self.width, self.height, struct.pack(f"<{len(places)}H", *places), self.intensity

    @property
    def led_colour(self) -> int:
        return LED_COLOURS[self.colour]

    def milliamps(self, total_level: int) -> int:
        lit = min(total_level / sum(self.led_colour.to_bytes(3)), self.width * self.height)
        share = (self.intensity + 1) / 16
        return round(self.modules * self.module_milliamps + lit * share * self.led_microamps / 1000)

    def heap_bytes(self, board: Board) -> int:
        # Each LED has its place, and the colour last packed.
        return super().heap_bytes(board) + 3 * self.width * self.height + _DRIVER_BYTES
