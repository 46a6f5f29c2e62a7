"""Pictures with clear parts: written as text, like an ICON, or cut from a PNG."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CLEAR = 46  # "."
_FLIPPED_X, _FLIPPED_Y, _FRAME = 1, 2, 4  # These add up to a variant's number.
_MAPS, _ROWS = (list, tuple), (str, list)  # A board would allocate these in every call.


class Sprite:
    """Each frame and each flip of it is a Sprite too."""

    _sheets: Any = None  # The firmware.action.sheets.Sheets of the game that last brought PNGs.
    _masks: list[int] | None = None
    _image: Any = None  # A blitter's,
    _colours: object = None  # and the table that it was coloured from.

    def __init__(
        self, art: str, frames: int | None = None, size: tuple[int, int] | None = None
    ) -> None:
        if isinstance(art, str) and art[-4:].lower() == ".png" and "\n" not in art:
            if not self._sheets:
                raise ValueError(f"there is no {art} beside game.py")
            sheet = self._sheets.cut(art, frames, size)
        elif frames or size:
            raise ValueError("frames and size are for a PNG; in text, put spaces between frames")
        else:
            sheet = _read(art)
        # `_art` has a byte for each pixel of all the frames, in rows that are `_stride` long.
        self._art, self._stride, self.width, self.height, self.frames = sheet
        self._origin, self._number = self, 0
        self._variants = {0: self}

    def frame(self, number: int) -> Sprite:
        """Numbers past the last frame go round again."""
        return self._variant(int(number) % self.frames * _FRAME + self._number % _FRAME)

    def flip_x(self, flipped: bool = True) -> Sprite:
        """With left and right exchanged."""
        return self._variant(self._number ^ _FLIPPED_X) if flipped else self

    def flip_y(self, flipped: bool = True) -> Sprite:
        """Upside down."""
        return self._variant(self._number ^ _FLIPPED_Y) if flipped else self

    def overlaps(self, x: float, y: float, other: Sprite, other_x: float, other_y: float) -> bool:
        """Whether, drawn at these places, the two would share a pixel."""
        if not isinstance(other, Sprite):
            raise ValueError("overlaps takes x, y, another Sprite, and that one's x and y")
        dx, dy = int(other_x) - int(x), int(other_y) - int(y)
        if not (-other.width < dx < self.width and -other.height < dy < self.height):
            return False
        own, others = self._masks or self._make_masks(), other._masks or other._make_masks()
        for row in range(max(dy, 0), min(dy + other.height, self.height)):
            if own[row] >> dx & others[row - dy] if dx > 0 else own[row] & others[row - dy] >> -dx:
                return True
        return False

    def touches(
        self,
        x: float,
        y: float,
        rows: Any,
        sprites: Any = None,
        wraps: bool = False,
        exact: bool = False,
    ) -> tuple[int, int] | None:
        """The column and row of the first of a map's tiles that its box meets, or its pixels."""
        check_map(rows)
        tile = _DOT if sprites is None else tile_of(sprites, whole=False)
        across, down = tile.width, tile.height
        x, y = int(x), int(y)
        for j in range(y // down, (y + self.height - 1) // down + 1):
            row = rows[j % len(rows)] if rows and (wraps or 0 <= j < len(rows)) else ""
            count = len(row)
            for i in range(x // across, (x + self.width - 1) // across + 1):
                if count and (wraps or 0 <= i < count):
                    letter = row[i % count]
                    met = sprites.get(letter) if sprites else letter != "." and tile
                    if met and (not exact or self.overlaps(x, y, met, i * across, j * down)):
                        return i % count, j % len(rows)
        return None

    def _variant(self, number: int) -> Sprite:
        variants = self._variants
        if number not in variants:
            if not 0 <= number < self.frames * _FRAME:
                raise ValueError("the sprite has no such frame")
            variant = object.__new__(Sprite)
            variant.width, variant.height, variant.frames = self.width, self.height, self.frames
            variant._art, variant._variants = self._art, variants
            variant._origin, variant._number = self._origin, number
            variants[number] = variant
        return variants[number]

    def _rows(self) -> list[bytes]:
        """The codes of its letters or its colours."""
        number, width, stride = self._number, self.width, self._origin._stride
        y, x = divmod(number // _FRAME, stride // width)
        start, rows = y * self.height * stride + x * width, []
        for at in range(start, start + self.height * stride, stride):
            row = self._art[at : at + width]
            rows.append(bytes(reversed(row)) if number & _FLIPPED_X else row)
        if number & _FLIPPED_Y:
            rows.reverse()
        return rows

    def _make_masks(self) -> list[int]:
        """For each row, a bit for each pixel that is not clear."""
        masks = []
        for row in self._rows():
            bits = 0
            for code in reversed(row):
                bits = bits << 1 | (code != CLEAR)
            masks.append(bits)
        self._masks = masks
        return masks


def _read(art: str) -> tuple[bytes, int, int, int, int]:
    rows = [row.split() for row in art.strip().split("\n")] if isinstance(art, str) else [[]]
    if not rows[0]:
        raise ValueError("a Sprite takes a PNG's name, or rows of letters with . where it is clear")
    width, frames = len(rows[0][0]), len(rows[0])
    for number, row in enumerate(rows, 1):
        if [len(part.encode()) for part in row] != [width] * frames:
            shape = f"{frames} frame{'s' * (frames > 1)} of {width} letters"
            raise ValueError(f"each row of this sprite needs {shape}; row {number} differs")
    return "".join(art.split()).encode(), width * frames, width, len(rows), frames


_DOT = Sprite("w")  # The tile of a map of pixels.


def check_map(rows: Any) -> None:
    if not isinstance(rows, _MAPS) or (rows and type(rows[0]) not in _ROWS):
        raise ValueError('a map is a list of rows of letters, as in ["..#", "###"]')


def tile_of(sprites: Any, whole: bool = True) -> Sprite:
    """The first of a map's sprites. Looking through the `whole` dict for a misfit takes longer."""
    first = None
    for letter in sprites if isinstance(sprites, dict) else ():
        sprite = sprites[letter]
        first = first or sprite
        if type(sprite) is not Sprite or not (
            sprite.width == first.width and sprite.height == first.height
        ):
            break
        if not whole:
            return sprite
    else:
        if first:
            return first  # type: ignore[no-any-return]
    raise ValueError('a map needs sprites of one size for its letters, as in {"#": ROCK}')
