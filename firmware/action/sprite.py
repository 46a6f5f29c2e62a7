"""Pictures written as text, like an ICON, in which a dot is transparent."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    # A letter, the offsets of its pixels column by column, and where each column's begin.
    Layer = tuple[str, array[int], array[int]]

_CLEAR = 46  # "."
_FLIPPED_X, _FLIPPED_Y, _FRAME = 1, 2, 4  # These add up to a variant's number.


class Sprite:
    """Its frames stand side by side. Each frame and each flip of it is a Sprite too."""

    _masks: list[int] | None = None
    _layout = 0  # That of the painter for which `_layers` were made.
    _layers: list[Layer]

    def __init__(self, art: str) -> None:
        rows = [row.split() for row in art.strip().split("\n")] if isinstance(art, str) else [[]]
        if not rows[0]:
            raise ValueError("a Sprite takes text: rows of letters, with . where it is clear")
        self.width, self.height, self.frames = len(rows[0][0]), len(rows), len(rows[0])
        for number, row in enumerate(rows, 1):
            if [len(part.encode()) for part in row] != [self.width] * self.frames:
                shape = f"{self.frames} frame{'s' * (self.frames > 1)} of {self.width} letters"
                raise ValueError(f"each row of this sprite needs {shape}; row {number} differs")
        self._art = ["".join(frame).encode() for frame in zip(*rows)]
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

    def _column(self, x: int) -> list[int]:
        """Its letters' codes, from the top."""
        number, width = self._number, self.width
        art = self._art[number // _FRAME]
        column = []
        for at in range(width - 1 - x if number & _FLIPPED_X else x, len(art), width):
            column.append(art[at])
        if number & _FLIPPED_Y:
            column.reverse()
        return column

    def _make_masks(self) -> list[int]:
        """For each row, a bit for each pixel that is not clear."""
        masks = [0] * self.height
        for x in range(self.width):
            for y, code in enumerate(self._column(x)):
                masks[y] |= (code != _CLEAR) << x
        self._masks = masks
        return masks

    def _lay_out(self, stride: int, scale: int) -> None:
        """Work out where each colour's pixels fall on a panel that is `stride` wide."""
        layers = {}
        for code in set(self._art[self._number // _FRAME]) - {_CLEAR}:
            layers[code] = chr(code), array("H"), array("H", (0,))
        square = [y * stride + x for x in range(scale) for y in range(scale)]
        for x in range(self.width):
            corner = x * scale
            for code in self._column(x):
                if code != _CLEAR:
                    offsets = layers[code][1]
                    for offset in square:
                        offsets.append(corner + offset)
                corner += stride * scale
            for _, offsets, starts in layers.values():
                starts.append(len(offsets))
        self._layers = list(layers.values())
