"""The colours as LED drive levels, which are linear: 0x10 is dim, but plainly lit."""

from __future__ import annotations

from firmware.ui import colours
from firmware.ui.colours import BLUE, CYAN, GREEN, ORANGE, PINK, RED, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Rgb = tuple[int, int, int]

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
PLAYER_CHOICES = (RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PINK)  # Round the circle of hues.
CELL_CHOICES = (0x101010, 0x000020, 0x001000, 0x100010, 0x201000)
BRIGHTEST = 4
_FAINTEST = 4  # Less can hardly be told from an LED that is off.
_KEPT, _KEPT_IF_SHALLOW = (1, 3, 4), (1, 2, 3)  # By a dark, a middling and a bright colour.


def palette(
    brightness: int, darkest: int, first: int, second: int, cell: int, own: Sequence[int] = ()
) -> list[int]:
    """Colours that differ do so at every brightness. `own` are a game's, which come last."""
    players = [_FIXED[PLAYER_CHOICES[choice]] for choice in (first, second)]
    full = list(_FIXED) + players
    full += [colour | 0x707070 for colour in players]
    full += [colour >> 2 & 0x3F3F3F for colour in players]
    full.append(CELL_CHOICES[cell])
    step = _step(darkest)
    shown: dict[int, int] = {}
    taken: list[Rgb] = []  # In steps, as the panel shows them.
    # Of two that would look the same, the darker keeps its place.
    for colour in sorted(full) + sorted(own):
        if colour not in shown:
            rgb = colour >> 16, colour >> 8 & 255, colour & 255
            red, green, blue = _dimmed(rgb, BRIGHTEST - brightness, step)
            steps = red // step, green // step, blue // step
            if steps in taken:
                steps = _free_beside(steps, rgb, 255 // step, taken)
                red, green, blue = steps[0] * step, steps[1] * step, steps[2] * step
            taken.append(steps)
            shown[colour] = red << 16 | green << 8 | blue
    return [shown[colour] for colour in full + list(own)]


def asleep(levels: list[int], darkest: int) -> list[int]:
    """With the inks of text as faint as they can be."""
    faint = levels[:]
    faint[colours.WHITE] = faint[colours.GREY] = _step(darkest) * 0x010101
    return faint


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


def _step(darkest: int) -> int:
    """The least difference that both the panel and the eye can tell."""
    return (_FAINTEST + darkest - 1) // darkest * darkest


def _dimmed(rgb: Rgb, halvings: int, step: int) -> list[int]:
    """Only what lies above a few steps is halved, and the brighter a colour, the more it keeps."""
    peak = max(rgb) or 1
    kept = (_KEPT if step <= 16 else _KEPT_IF_SHALLOW)[(peak >= 0x40) + (peak > 0x80)]
    channels = []
    for level in rgb:
        least = min((level * kept + peak // 2) // peak * step, 255)
        channels.append(least + (max(level - least, 0) >> halvings))
    return channels


def _free_beside(steps: Rgb, rgb: Rgb, most: int, taken: list[Rgb]) -> Rgb:
    """Of the nearest shades that are not taken, the one most like `rgb` in hue."""
    best, likeness = steps, -1
    for reach in range(1, 4):
        reds, greens, blues = [range(max(at - reach, 0), min(at + reach, most) + 1) for at in steps]
        for red in reds:
            for green in greens:
                for blue in blues:
                    if (red, green, blue) not in taken:
                        along = red * rgb[0] + green * rgb[1] + blue * rgb[2]
                        like = along * along // (red * red + green * green + blue * blue)
                        if like >= likeness:
                            best, likeness = (red, green, blue), like
        if likeness >= 0:
            break
    return best
