"""The [display] section of a profile: one class for each kind of panel. Desktop only."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from itertools import permutations
from typing import Any, ClassVar, NamedTuple, Self

from boards.table import Table

SMALLEST, LARGEST = 16, 128
COLOUR_ORDERS = tuple("".join(order) for order in permutations("RGB"))
_COLOUR_SIGNALS = ("R1", "G1", "B1", "R2", "G2", "B2")


class Wire(NamedTuple):
    """A pin in use: the profile's key for it, and the label at the part's end."""

    key: str
    signal: str
    pin: str


@dataclass(frozen=True)
class Panel:
    kind: ClassVar[str]
    technology: ClassVar[str] = "HUB75"
    # Estimates. A 64x32 HUB75 panel is sold as drawing up to 4 A when white.
    idle_microamps: ClassVar[int] = 40
    channel_microamps: ClassVar[int] = 640

    width: int
    height: int
    colour_order: str

    @classmethod
    def read(cls, table: Table) -> Self:
        raise NotImplementedError

    def wires(self) -> Iterator[Wire]:
        raise NotImplementedError

    @property
    def darkest(self) -> int:
        return 1

    def as_lit(self, level: int) -> int:
        return level

    def milliamps(self, total_level: int) -> int:
        """The current when all channels of all pixels add up to `total_level`."""
        idle = self.width * self.height * self.idle_microamps
        return round((idle + total_level * self.channel_microamps / 255) / 1000)


@dataclass(frozen=True)
class Hub75(Panel):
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
            *_scanned_shape(table),
            bit_depth=table.number("bit_depth", 2, 5, default=4),
            double_buffer=table.get("double_buffer", bool) if "double_buffer" in table else None,
            rgb_pins=table.texts("rgb_pins"),
            address_pins=table.texts("address_pins"),
            clock_pin=table.get("clock_pin", str),
            latch_pin=table.get("latch_pin", str),
            output_enable_pin=table.get("output_enable_pin", str),
        )
        if len(panel.rgb_pins) != len(_COLOUR_SIGNALS):
            raise table.error("rgb_pins", f"must be six pins, for {' '.join(_COLOUR_SIGNALS)}")
        needed, given = address_lines(panel.height), len(panel.address_pins)
        if given != needed:
            raise table.error(
                "address_pins", f"a height of {panel.height} takes {needed} pins, not {given}"
            )
        return panel

    def wires(self) -> Iterator[Wire]:
        for signal, pin in zip(_COLOUR_SIGNALS, self.rgb_pins):
            yield Wire("display.rgb_pins", signal, pin)
        for signal, pin in zip("ABCDE", self.address_pins):
            yield Wire("display.address_pins", signal, pin)
        yield Wire("display.clock_pin", "CLK", self.clock_pin)
        yield Wire("display.latch_pin", "LAT", self.latch_pin)
        yield Wire("display.output_enable_pin", "OE", self.output_enable_pin)

    @property
    def darkest(self) -> int:
        return 256 >> self.bit_depth

    def as_lit(self, level: int) -> int:
        return level // self.darkest * 255 // (255 // self.darkest)


@dataclass(frozen=True)
class Hub75Bonnet(Panel):
    """A HUB75 panel on Adafruit's RGB Matrix Bonnet, whose pins are fixed."""

    kind = "hub75-bonnet"

    @classmethod
    def read(cls, table: Table) -> Self:
        return cls(*_scanned_shape(table))

    def wires(self) -> Iterator[Wire]:
        signals = (*_COLOUR_SIGNALS, *"ABCDE", "CLK", "LAT", "OE")
        for signal, gpio in zip(signals, (5, 13, 6, 12, 16, 23, 22, 26, 27, 20, 24, 17, 21, 4)):
            yield Wire("the Matrix Bonnet", signal, f"D{gpio}")


@dataclass(frozen=True)
class Ws2812(Panel):
    kind = "ws2812"
    technology = "WS2812"
    idle_microamps = 1000
    channel_microamps = 20_000

    pin: str
    tile_width: int
    tile_height: int
    serpentine: bool
    serpentine_tiles: bool
    rotation: int
    mirrored: bool
    max_milliamps: int

    @classmethod
    def read(cls, table: Table) -> Self:
        width = table.number("width", SMALLEST, LARGEST)
        height = table.number("height", SMALLEST, LARGEST)
        panel = cls(
            width,
            height,
            table.choice("colour_order", COLOUR_ORDERS, default="GRB"),
            pin=table.get("pin", str),
            tile_width=table.number("tile_width", 1, width, default=width),
            tile_height=table.number("tile_height", 1, height, default=height),
            serpentine=table.get("serpentine", bool, default=True),
            serpentine_tiles=table.get("serpentine_tiles", bool, default=False),
            rotation=table.choice("rotation", (0, 90, 180, 270), default=0),
            mirrored=table.get("mirrored", bool, default=False),
            max_milliamps=table.number("max_milliamps", 1, 100_000),
        )
        if width * height > 2048:
            raise table.error("width", f"{width}x{height} is over the 2048 LEDs of one chain")
        if width % panel.tile_width:
            raise table.error("tile_width", f"must divide the width, {width}")
        if height % panel.tile_height:
            raise table.error("tile_height", f"must divide the height, {height}")
        if panel.max_level < 4 * width * height:
            least = Panel.milliamps(panel, 4 * width * height) + 1
            raise table.error("max_milliamps", f"{width * height} LEDs need at least {least}")
        return panel

    def wires(self) -> Iterator[Wire]:
        yield Wire("display.pin", "DIN", self.pin)

    @property
    def layout(self) -> dict[str, Any]:
        """The arguments of hal.drivers.ws2812_chain.layout."""
        keys = "width height tile_width tile_height serpentine serpentine_tiles rotation mirrored"
        return {key: getattr(self, key) for key in keys.split()}

    @property
    def max_level(self) -> int:
        """The most that a frame's channels may add up to within `max_milliamps`."""
        spare = self.max_milliamps * 1000 - self.width * self.height * self.idle_microamps
        return spare * 255 // self.channel_microamps

    def milliamps(self, total_level: int) -> int:
        return super().milliamps(min(total_level, self.max_level))


KINDS: dict[str, type[Panel]] = {panel.kind: panel for panel in (Hub75, Hub75Bonnet, Ws2812)}
_KEYS = {kind: ["kind", *(field.name for field in fields(panel))] for kind, panel in KINDS.items()}
DISPLAY_KEYS = sorted({key for keys in _KEYS.values() for key in keys})


def read_panel(table: Table) -> Panel:
    if "kind" not in table:  # Perhaps it is there, misspelt.
        table.allow(DISPLAY_KEYS)
    kind = table.choice("kind", KINDS)
    table.allow(_KEYS[kind])
    return KINDS[kind].read(table)


def address_lines(height: int) -> int:
    """HUB75 lights two rows at a time."""
    return height.bit_length() - 2


def _scanned_shape(table: Table) -> tuple[int, int, str]:
    return (
        table.choice("width", range(32, LARGEST + 1, 32)),
        table.choice("height", (16, 32, 64)),
        table.choice("colour_order", COLOUR_ORDERS, default="RGB"),
    )
