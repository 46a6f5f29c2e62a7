"""Pictures in another colour or at a larger size."""

from __future__ import annotations

from firmware.ui.colours import WHITE
from firmware.ui.pictures import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.canvas import Canvas


def tinted(picture: bytes, ink: int) -> bytes:
    return picture[:SIZE] + bytes((ink,))


def draw_picture(canvas: Canvas, x: int, y: int, picture: bytes, scale: int) -> None:
    """Over what is there."""
    ink = WHITE if canvas.mono else picture[SIZE]
    for column in range(SIZE):
        bits, run = picture[column], 0
        for row in range(SIZE + 1):
            if bits >> row & 1:
                run += 1
            elif run:
                canvas.fill(x + column * scale, y + (row - run) * scale, scale, run * scale, ink)
                run = 0
