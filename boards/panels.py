"""The panels of boards.kinds, under one name. Desktop only."""

from typing import cast

from boards.kinds import read_part, section_keys, sections
from boards.kinds.hub75 import Hub75
from boards.kinds.hub75_bonnet import Hub75Bonnet
from boards.kinds.ws2812 import Ws2812
from boards.parts.panel import COLOUR_ORDERS, LARGEST, SMALLEST, Panel
from boards.parts.part import Wire
from boards.parts.scanned import address_lines
from boards.table import Table

__all__ = [
    "COLOUR_ORDERS",
    "DISPLAY_KEYS",
    "KINDS",
    "LARGEST",
    "SMALLEST",
    "Hub75",
    "Hub75Bonnet",
    "Panel",
    "Wire",
    "Ws2812",
    "address_lines",
    "read_panel",
]

KINDS = cast(dict[str, type[Panel]], sections()[Panel.section])
DISPLAY_KEYS = section_keys(Panel.section)


def read_panel(table: Table) -> Panel:
    return cast(Panel, read_part(Panel.section, table))
