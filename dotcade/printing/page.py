"""A sheet of A4 in black and white, measured in millimetres from its top left."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

FORMATS = (".pdf", ".png")
BLACK, WHITE = 0, 255
# What is drawn stays within these, so that it also fits US Letter.
LEFT, WIDTH, BOTTOM = 17, 176, 272

_DPI = 600
_DOTS = _DPI / 25.4
_PNG_REDUCTION = 3

Point = tuple[float, float]
Box = tuple[float, float, float, float]

_font = cache(ImageFont.load_default)


class Page:
    def __init__(self, title: str) -> None:
        self.title = title
        self.image = Image.new("L", (round(210 * _DOTS), round(297 * _DOTS)), WHITE)
        self._draw = ImageDraw.Draw(self.image)

    def text(
        self, x: float, y: float, text: str, size: float, anchor: str = "mm", ink: int = BLACK
    ) -> None:
        """`anchor` is Pillow's: the point of the text that lies at x, y."""
        self._draw.text((x * _DOTS, y * _DOTS), text, ink, _font(round(size * _DOTS)), anchor)

    def line(self, start: Point, end: Point, width: float) -> None:
        self._draw.line(_dots(*start, *end), BLACK, round(width * _DOTS))

    def box(self, box: Box, width: float, radius: float = 0) -> None:
        self._draw.rounded_rectangle(_dots(*box), radius * _DOTS, None, BLACK, round(width * _DOTS))

    def disc(self, x: float, y: float, radius: float, width: float, fill: int) -> None:
        box = _dots(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(box, fill, BLACK, round(width * _DOTS))

    def encode(self, suffix: str) -> bytes:
        file = io.BytesIO()
        if suffix == ".pdf":
            # In a PDF, Pillow keeps one-bit pictures exact and makes blurred JPEGs of the others.
            sharp = self.image.convert("1", dither=Image.Dither.NONE)
            sharp.save(file, "PDF", resolution=_DPI, title=self.title)
        else:
            dpi = _DPI // _PNG_REDUCTION
            self.image.reduce(_PNG_REDUCTION).save(file, "PNG", dpi=(dpi, dpi))
        return file.getvalue()


def _dots(*lengths: float) -> tuple[float, ...]:
    return tuple(round(length * _DOTS) for length in lengths)
