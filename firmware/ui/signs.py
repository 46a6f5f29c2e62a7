"""Turns any game's looks into shapes and rhythms, for a panel of one colour."""

from __future__ import annotations

from firmware.ui import shapes
from firmware.ui.colours import FIRST, SECOND
from firmware.ui.mono_grid import padded
from firmware.ui.rhythms import BEATS, BLIP, FAST, LONG, SHORT, SLOW, STEADY, WINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.ui.grid import Look
    from firmware.ui.mono_grid import Shape, Sign

_BLINKS = (SLOW, BLIP, WINK, SHORT, LONG)


def _bar(size: int) -> list[int]:
    return [1 << size // 2] * size


def _post(size: int) -> list[int]:
    return [0] * (size // 2) + [(1 << size) - 1]


def signs_for(looks: Sequence[Look], size: int, gap: int) -> list[Sign]:
    """A sign of its own for each different look, as near to the look as is still free."""
    stock: tuple[Shape, ...] = (shapes.block, shapes.ring, shapes.cross, shapes.dot, shapes.slash)
    stock = (
        stock + (_bar, _post)
        if size > 2
        else (shapes.block, shapes.slash, shapes.dot)[: 2 * size - 1]
    )
    signs: list[Sign] = []
    taken: list[tuple[list[int], int]] = []
    for index, look in enumerate(looks):
        if looks.index(look) < index:
            signs.append(signs[looks.index(look)])
            continue
        wish = None if isinstance(look, int) else look[2]
        if not index:
            signs.append(((wish or shapes.speck) if size > 2 and (wish or gap) else None, STEADY))
            wish = signs[0][0]
            taken += [(padded(wish, size), STEADY)] if wish else []
            continue
        wish = wish or (shapes.cross if look == FIRST else shapes.ring if look == SECOND else None)
        choices = (wish,) + stock if wish and size > 2 else stock
        signs.append(_free_sign(choices, size, taken))
    return signs


def _free_sign(choices: Sequence[Shape], size: int, taken: list[tuple[list[int], int]]) -> Sign:
    for late in range(BEATS):  # The same rhythms again, out of step, for a great many looks.
        for rhythm in (STEADY,) + _BLINKS:
            rhythm = (rhythm << late | rhythm >> BEATS - late) & STEADY
            for shape in choices:
                if (padded(shape, size), rhythm) not in taken:
                    taken.append((padded(shape, size), rhythm))
                    return shape, rhythm
    return shapes.block, FAST
