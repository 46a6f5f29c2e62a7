"""What panels of one-colour modules have in common."""

from dataclasses import dataclass
from typing import Any, ClassVar

from boards.catalogue import Board
from boards.parts.panel import LARGEST, LED_COLOURS, SMALLEST
from boards.parts.tiled import Tiled
from boards.table import Table

_DRIVER_BYTES = 1500


@dataclass(frozen=True, kw_only=True)
class Mono(Tiled):
    module_bytes: ClassVar[int]  # Of one chip's memory.
    module_milliamps: ClassVar[int]  # When it is dark.
    led_microamps: ClassVar[int]  # On average, at full intensity.

    colour_order: str = ""
    colour: str
    intensity: int

    @classmethod
    def key_names(cls) -> list[str]:
        return [key for key in super().key_names() if key != "colour_order"]

    @classmethod
    def read_modules(cls, table: Table, intensity: int, first_tile: str) -> dict[str, Any]:
        """The arguments are the kind's defaults."""
        return cls.read_tiles(table, first_tile) | {
            "width": table.number("width", SMALLEST, LARGEST),
            "height": table.number("height", SMALLEST, LARGEST),
            "colour": table.choice("colour", LED_COLOURS, default="red"),
            "intensity": table.number("intensity", 0, 15, default=intensity),
        }

    def check_modules(self, most: int) -> None:
        self.check_tiles()
        if self.tile_count > most:
            raise self.error("width", f"that takes {self.tile_count} modules, of {most} at most")

    def driver_arguments(self) -> tuple[int, int, bytes, int]:
        """What hal.drivers.mono.MonoDisplay's subclasses end with."""
        return self.width, self.height, self.places(8 * self.module_bytes), self.intensity

    @property
    def led_colour(self) -> int:
        return LED_COLOURS[self.colour]

    def milliamps(self, total_level: int) -> int:
        lit = min(total_level / sum(self.led_colour.to_bytes(3)), self.width * self.height)
        share = (self.intensity + 1) / 16
        dark = self.tile_count * self.module_milliamps
        return round(dark + lit * share * self.led_microamps / 1000)

    def heap_bytes(self, board: Board) -> int:
        # Each LED has its place, and the colour last packed.
        return super().heap_bytes(board) + 3 * self.width * self.height + _DRIVER_BYTES
