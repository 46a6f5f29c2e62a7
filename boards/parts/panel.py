"""What the kinds of [display] have in common."""

from dataclasses import dataclass
from itertools import permutations
from typing import ClassVar

from boards.catalogue import Board
from boards.parts.part import Part

SMALLEST, LARGEST = 8, 128
COLOUR_ORDERS = tuple("".join(order) for order in permutations("RGB"))
LED_COLOURS = {
    "red": 0xFF0800,
    "yellow": 0xFFA000,
    "green": 0x10FF08,
    "blue": 0x0830FF,
    "white": 0xFFFFFF,
}
OWN_SUPPLY = (
    "Feed the panel straight from the supply, never through the board, which has its own USB power."
)


@dataclass(frozen=True)
class Panel(Part):
    section = "display"
    technology: ClassVar[str] = "HUB75"
    covers_header: ClassVar[bool] = False  # Whether other wires need a splitter to reach the pins.
    # Estimates. A 64x32 HUB75 panel is sold as drawing up to 4 A when white.
    idle_microamps: ClassVar[int] = 40
    channel_microamps: ClassVar[int] = 640

    width: int
    height: int
    colour_order: str

    @property
    def pi_extra(self) -> str:
        """The extra that installs what it needs on a Raspberry Pi."""
        return "pi"

    @property
    def needs_root(self) -> bool:
        """On a Raspberry Pi, and only to start."""
        return False

    @property
    def title(self) -> str:
        return f"{self.width}x{self.height} {self.technology}"

    @property
    def led_colour(self) -> int | None:
        """0xRRGGBB where the LEDs have one colour and are only on or off."""
        return None

    @property
    def darkest(self) -> int:
        return 1

    def as_lit(self, level: int) -> int:
        return level

    def milliamps(self, total_level: int) -> int:
        """The current when all channels of all pixels add up to `total_level`."""
        idle = self.width * self.height * self.idle_microamps
        return round((idle + total_level * self.channel_microamps / 255) / 1000)

    def is_capped(self, milliamps: int) -> bool:
        """Whether a frame of this current is one that the driver dims."""
        return False

    @property
    def white_amps(self) -> float:
        return self.milliamps(3 * 255 * self.width * self.height) / 1000

    @property
    def supply(self) -> str:
        return f"5 V, {max(2, round(self.white_amps))} A"

    def heap_bytes(self, board: Board) -> int:
        """A byte for each pixel."""
        return self.width * self.height
