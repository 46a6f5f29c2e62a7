"""The shortest way to a panel's driver: subclass this, and write `show`."""

from __future__ import annotations

from hal.drivers.bitmap import BitmapDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


class IndexedDisplay(BitmapDisplay):
    """`pixels` holds an index into `palette` for each pixel; `lines` are its rows."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height, memoryview(bytearray(width * height)))
        self.lines = [self.pixels[at : at + width] for at in range(0, width * height, width)]
        self.palette: Sequence[int] = (0,)

    def set_palette(self, colours: Sequence[int]) -> None:
        self.palette = colours

    def rows(self) -> Iterator[bytes]:
        return map(bytes, self.lines)
