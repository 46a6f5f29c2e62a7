"""Keeps a maker's looks apart, where small cells or the players' colours would make two alike."""

from __future__ import annotations

from firmware.ui import colours, shapes
from firmware.ui.colours import BLACK, CELL, DIM, FIRST, GREEN, SECOND, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from firmware.ui.grid import Look

_PALE, _SHADED = colours.FIRST_PALE - FIRST, colours.FIRST_DARK - FIRST
_DARK = (DIM, colours.SEA, colours.SWELL, colours.EMBER, CELL, BLACK)
_BRIGHT = tuple(range(colours.PINK, colours.DIM, -1)) + (colours.GREY, colours.WHITE, colours.FOAM)


def with_marks(looks: Sequence[Look], plain: bool) -> list[Look]:
    """The looks, then each as a picked piece, and then each as a target."""
    marked = list(looks)
    for mark in (YELLOW, GREEN):
        for look in looks:
            if plain:
                marked.append(mark)
            elif not isinstance(look, int):
                marked.append((mark, look[1], look[2]))
            else:
                marked.append((look, mark, shapes.dot) if look in _DARK else (mark, look, _disc))
    return marked


def told_apart(looks: Sequence[Look], size: int, palette: Sequence[int]) -> Iterator[Look]:
    """Of two that would be alike, the later gives way to the nearest that no other has."""
    natural = [_pixels(look, size, palette) for look in looks]
    taken = set(natural)
    given: list[Look] = []
    for index, look in enumerate(looks):
        if looks.index(look) < index:
            look = given[looks.index(look)]
        elif natural.index(natural[index]) < index:
            for other in _stand_ins(look, size):
                if _pixels(other, size, palette) not in taken:
                    look = other
                    break
            taken.add(_pixels(look, size, palette))
        given.append(look)
        yield look


def _stand_ins(look: Look, size: int) -> Iterator[Look]:
    ground, ink, shape = (BLACK, look, shapes.block) if isinstance(look, int) else look
    if ink in (FIRST, SECOND) and ground in _DARK:  # To show more of that would only dim it.
        yield ground, ink + _PALE, shape
    if size > 1 and not isinstance(look, int):
        for other in (_disc, shapes.slash, shapes.cross, shapes.dot):
            yield ground, ink, other
    near = (
        (ink + _PALE, ink + _SHADED)
        if ink in (FIRST, SECOND)
        else _DARK[:4]
        if ink in _DARK
        else ()
    )
    for colour in near + (ground,) * (ground not in _DARK) + _BRIGHT + tuple(range(1, CELL)):
        yield ground, colour, shape


def _disc(size: int) -> list[int]:
    columns = shapes.block(size)
    if size > 2:
        columns[0] = columns[-1] = (1 << size - 1) - 2
    return columns


def _pixels(look: Look, size: int, palette: Sequence[int]) -> tuple[int, ...]:
    """The same for any two that light the same LEDs in the same colours."""
    if isinstance(look, int):
        return (palette[look],)
    ground, ink, full = palette[look[0]], palette[look[1]], (1 << size) - 1
    columns = (list(look[2](size)) + [0] * size)[:size]
    if columns[0] & 1:
        ground, ink, columns = ink, ground, [bits ^ full for bits in columns]
    return (ground, ink) + tuple(columns) if any(columns) and ink != ground else (ground,)
