"""The letters that stand for colours: the console's, and a game's own."""

from __future__ import annotations

from firmware.ui import colours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.ui.canvas import Canvas

MOST_COLOURS = 16
LETTERS = "kwgdroyGcbp"  # For the colours from BLACK to PINK.
_DARKEST_LIT = 96  # On a panel of one colour, a game's own colour is off below this.


def inks_for(letters: dict[str, Any], canvas: Canvas) -> tuple[dict[str | int, int], list[int]]:
    """The palette's index for each letter and each of `colours`, and the levels to add to it."""
    inks: dict[str | int, int] = {colour: colour for colour in range(colours.CELL + 1)}
    for colour, letter in enumerate(LETTERS):
        inks[letter] = colour
    inks["X"], inks["O"] = colours.FIRST, colours.SECOND
    own: list[int] = []
    for letter in sorted(letters):
        rgb = letters[letter]
        if not isinstance(rgb, (tuple, list)):  # A picture's, which shares another's place.
            inks[letter] = inks[rgb]
        elif canvas.mono:
            inks[letter] = colours.WHITE if max(rgb) >= _DARKEST_LIT else colours.BLACK
        else:
            inks[letter] = colours.CELL + 1 + len(own)
            own.append(_drive_levels(rgb))
    return inks, own


def _drive_levels(rgb: Sequence[int]) -> int:
    """An LED's light is linear and a colour picker's is not; squaring comes close to it."""
    red, green, blue = (value * value for value in rgb)
    peak = max(red, green, blue, 1)
    wanted = peak // 255 or 1
    return red * wanted // peak << 16 | green * wanted // peak << 8 | blue * wanted // peak


def checked_colours(letters: dict[str, tuple[int, int, int]]) -> dict[str, tuple[int, int, int]]:
    form = 'colours gives letters their red, green and blue, as in {"s": (40, 90, 255)}'
    if not isinstance(letters, dict):
        raise ValueError(form)
    for letter, rgb in letters.items():
        named = isinstance(letter, str) and len(letter) == 1 and " " < letter <= "~"
        if not named or letter == "." or not are_numbers(rgb, 3, 0, 255):
            raise ValueError(f"{form}, not {letter!r}: {rgb!r}")
    if len(letters) > MOST_COLOURS:
        raise ValueError(f"a game has at most {MOST_COLOURS} colours of its own")
    return letters


def are_numbers(values: object, count: int, least: int, most: int) -> bool:
    if not isinstance(values, (tuple, list)) or len(values) != count:
        return False
    return all(type(value) is int and least <= value <= most for value in values)
