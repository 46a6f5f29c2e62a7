"""A board's own screen, as on a PyBadge, with each pixel drawn as an LED."""

from __future__ import annotations

from displayio import Bitmap, Group, Palette, TileGrid

from hal.display import PALETTE_SIZE
from hal.drivers.indexed import IndexedDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from busdisplay import BusDisplay

_UNLIT = 0x101010


def _dots(pitch: int) -> Bitmap:
    """A tile for each colour. Value 0 is the gap between the LEDs, and colour n is n + 1."""
    sheet = Bitmap(pitch * PALETTE_SIZE, pitch, PALETTE_SIZE + 1)
    last = pitch - 1 - (pitch + 2) // 5
    for y in range(last + 1):
        for x in range(last + 1):
            if last < 3 or 0 < x < last or 0 < y < last:  # Larger dots lose their corners.
                for colour in range(PALETTE_SIZE):
                    sheet[colour * pitch + x, y] = colour + 1
    return sheet


class LedScreen(IndexedDisplay):
    def __init__(self, screen: BusDisplay, width: int, height: int) -> None:
        super().__init__(width, height)
        pitch = min(screen.width // width, screen.height // height)
        if not pitch:
            raise ValueError(f"the screen has only {screen.width}x{screen.height} pixels")
        self._colours = Palette(PALETTE_SIZE + 1)
        self._grid = TileGrid(
            _dots(pitch),
            pixel_shader=self._colours,
            width=width,
            height=height,
            tile_width=pitch,
            tile_height=pitch,
            x=(screen.width - width * pitch) // 2,
            y=(screen.height - height * pitch) // 2,
        )
        self._shown = [bytearray(width) for _ in range(height)]
        self._recoloured = True
        self._screen = screen
        group = Group()
        group.append(self._grid)
        screen.auto_refresh = False
        screen.root_group = group
        self.show()

    def set_palette(self, colours: Sequence[int]) -> None:
        for index, colour in enumerate(colours):
            shown = 0
            for shift in (0, 8, 16):  # Drive levels are linear, and a screen's values are not.
                shown |= round(255 * ((colour >> shift & 255) / 255) ** 0.45) << shift
            self._colours[index + 1] = shown or _UNLIT
        self._recoloured = True

    def show(self) -> None:
        grid = self._grid
        for y in range(self.height):
            line, shown = self.lines[y], self._shown[y]
            if shown == line:
                continue
            start = y * self.width
            for x in range(self.width):
                if line[x] != shown[x]:
                    grid[start + x] = shown[x] = line[x]
            # displayio redraws one box round all that changed, so keep that box to a row.
            if not self._recoloured:
                self._screen.refresh()
        if self._recoloured:
            self._recoloured = False
            self._screen.refresh()

    def deinit(self) -> None:
        self._screen.root_group = Group()
        self._screen.refresh()
