"""A display in memory: the simulator's panel, and a base for drivers."""

from __future__ import annotations

from hal.display import PALETTE_SIZE, Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


class Framebuffer(Display):
    """Refuses to draw outside the panel, where a real driver would corrupt its picture."""

    blitters: Sequence[str] = ("hal.blitter",)
    has_pixels = True
    inks = range(PALETTE_SIZE)

    def __init__(self, width: int, height: int, darkest: int = 1, mono: bool = False) -> None:
        self.width = width
        self.height = height
        self.darkest = darkest
        self.mono = mono
        self.pixels = bytearray(width * height)
        self.palette: Sequence[int] = (0,)
        self.shows = 0

    def set_palette(self, colours: Sequence[int]) -> None:
        self.palette = tuple(colours)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        stride = self.width
        if not (0 <= x < x + width <= stride and 0 <= y < y + height <= self.height):
            raise ValueError(f"{width}x{height} at {x},{y} is outside the panel")
        if not 0 <= colour < len(self.palette):
            raise ValueError(f"colour {colour} is not in the palette")
        pixels, first = self.pixels, y * stride + x
        if width == height == 1:  # Most calls, since `stamp` makes one for each pixel.
            pixels[first] = colour
            return
        row = bytes((colour,)) * width
        for start in range(first, (y + height) * stride, stride):
            pixels[start : start + width] = row

    def show(self) -> None:
        self.shows += 1

    def rows(self) -> Iterator[bytes]:
        for start in range(0, len(self.pixels), self.width):
            yield bytes(self.pixels[start : start + self.width])

    def snapshot(self) -> bytes:
        return bytes(self.pixels)
