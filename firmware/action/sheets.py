"""A game's PNG files, which the desktop has converted and written into its first line."""

from __future__ import annotations

from firmware.action.inks import MOST_COLOURS
from firmware.action.sprite import CLEAR, Sprite
from firmware.ui.colours import BLACK, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Rgb = tuple[int, int, int]

FIRST_CODE = 128  # Of the first colour, in a picture's bytes.
FREE_COLOURS = {(0, 0, 0): BLACK, (255, 255, 255): WHITE}  # The console has these already.


def offer(module: str, colours: bytes, files: Sequence[tuple[bytes, int, Any]]) -> None:
    """`colours` has three bytes for each, the most used first.

    A file is its path in lower case, its width, and a byte for each pixel or else what is wrong.
    """
    Sprite._sheets = Sheets(module.rpartition(".")[0], colours, files)


class Sheets:
    def __init__(self, package: str, colours: bytes, files: Sequence[tuple[bytes, int, Any]]):
        self.package, self._colours, self._files = package, colours, files

    def cut(self, name: str, frames: Any, size: Any) -> tuple[bytes, int, int, int, int]:
        """The pixels, how many are in a row, a frame's width and height, and how many frames."""
        path = b"/" + name.replace("\\", "/").encode().lower()
        found = [file for file in self._files if path.endswith(file[0])]
        if not found:
            raise ValueError(f"there is no {name} beside game.py")
        _, width, art = max(found, key=lambda file: len(file[0]))
        if type(art) is str:
            raise ValueError(f"{name} {art}")
        height = len(art) // width
        picture = f"{name} is {width} by {height}"
        if frames is not None and not (type(frames) is int and frames > 0):
            raise ValueError(f"frames is how many the picture holds, not {frames!r}")
        if size is None:
            frames = frames or 1
            size = _size_of_frames(art, width, frames, picture)
        elif type(size) not in (tuple, list) or [type(side) for side in size] != [int, int]:
            raise ValueError(f"size is a frame's width and height, as in (8, 8), not {size!r}")
        if min(size) < 1 or width % size[0] or height % size[1]:
            raise ValueError(f"{picture}, which is not whole frames of {size[0]} by {size[1]}")
        cells = len(art) // (size[0] * size[1])
        if (frames or cells) > cells:
            raise ValueError(f"{picture}, which is only {cells} frames of that size")
        return art, width, size[0], size[1], frames or cells

    def added_to(self, letters: dict[str, Any]) -> dict[str, Any]:
        """A game's colours, with a letter for each of these. One with no room names the nearest."""
        colours = dict(letters.items())
        known: dict[Any, Any] = dict(FREE_COLOURS)
        for letter in sorted(letters):
            known[tuple(letters[letter])] = letter
        room = MOST_COLOURS - len(letters)
        for at in range(0, len(self._colours), 3):
            rgb, letter = tuple(self._colours[at : at + 3]), chr(FIRST_CODE + at // 3)
            if room and rgb not in known:
                colours[letter], known[rgb] = rgb, letter
                room -= 1
            else:
                colours[letter] = known[nearest(rgb, sorted(known))]
        return colours


def nearest(rgb: Sequence[int], others: Sequence[Rgb]) -> Rgb:
    return min(others, key=lambda other: sum([(a - b) ** 2 for a, b in zip(rgb, other)]))


def _size_of_frames(art: bytes, width: int, frames: int, picture: str) -> tuple[int, int]:
    """They may lie in a row, in a column, or in a grid whose last places are clear."""
    height, fitting = len(art) // width, []
    for columns in range(min(frames, width), 0, -1):
        rows = (frames + columns - 1) // columns
        if not (width % columns or height % rows):
            across, down = width // columns, height // rows
            spare = bytes((CLEAR,)) * (columns * rows - frames) * across
            ends = range(len(art), len(art) - down * width, -width)
            if all(art[end - len(spare) : end] == spare for end in ends):
                fitting.append((across, down))
    if not fitting:
        raise ValueError(f"{picture}, which is not {frames} frames; save it with no padding")
    squarest = min(fitting, key=lambda size: 1000 * max(size) // min(size))
    if len(fitting) > 1 and squarest[0] != squarest[1] and squarest[1] != height:
        raise ValueError(f"{picture}, and may be cut in several ways; add size={squarest} or so")
    return squarest
