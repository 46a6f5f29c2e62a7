"""The colours as LED drive levels, which are linear: 0x10 is dim, but plainly lit."""

from __future__ import annotations

from firmware.ui import colours
from firmware.ui.colours import BLUE, CYAN, GREEN, ORANGE, PINK, RED, YELLOW

# In the order of firmware.ui.colours.
_FIXED = (
    0x000000,
    0xFFFFFF,
    0x606060,
    0x101010,
    0xFF1000,
    0xFF6000,
    0xFFD000,
    0x00E020,
    0x00D0E0,
    0x1050FF,
    0xFF20A0,
    0x000020,
    0x000050,
    0x1080D0,
    0x500000,
)
PLAYER_CHOICES = (RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PINK)
CELL_CHOICES = (0x101010, 0x000020, 0x001000, 0x100010, 0x201000)
BRIGHTEST = 4


def palette(brightness: int, darkest: int, first: int, second: int, cell: int) -> list[int]:
    """Each step of brightness halves the light, down to what the panel can still show."""
    players = [_FIXED[PLAYER_CHOICES[choice]] for choice in (first, second)]
    levels = list(_FIXED) + players
    levels += [colour | 0x707070 for colour in players]
    levels += [colour >> 2 & 0x3F3F3F for colour in players]
    levels.append(CELL_CHOICES[cell])
    return [_dimmed(colour, BRIGHTEST - brightness, darkest) for colour in levels]


def in_one_colour(levels: list[int]) -> list[int]:
    """For LEDs that are only on or off: the colours that serve as grounds are off."""
    grounds: tuple[int, ...] = (
        colours.BLACK,
        colours.DIM,
        colours.SEA,
        colours.SWELL,
        colours.EMBER,
        colours.CELL,
    )
    grounds += (colours.FIRST_DARK, colours.SECOND_DARK)
    return [0 if index in grounds else levels[colours.WHITE] for index in range(len(levels))]


def _dimmed(colour: int, halvings: int, darkest: int) -> int:
    red, green, blue = colour >> 16, colour >> 8 & 255, colour & 255
    peak = max(red, green, blue, 1)
    wanted = max(peak + (1 << halvings >> 1) >> halvings, darkest)
    return red * wanted // peak << 16 | green * wanted // peak << 8 | blue * wanted // peak
