"""The console's name. It needs little, so that a board can show it while the rest loads."""

from __future__ import annotations

from firmware.ui import colours
from firmware.ui.font import HEIGHT, PITCH, Font
from firmware.ui.palette import palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.display import Display

NAME = "DOTCADE"
_LARGE = """
    #####.. .#####. ####### .###### ..###.. #####.. #######
    ##..##. ##...## ####### ##..... .##.##. ##..##. ##.....
    ##...## ##...## ..###.. ##..... ##...## ##...## ##.....
    ##...## ##...## ..###.. ##..... ##...## ##...## #####..
    ##...## ##...## ..###.. ##..... ####### ##...## ##.....
    ##..##. ##...## ..###.. ##..... ##...## ##..##. ##.....
    #####.. .#####. ..###.. .###### ##...## #####.. #######
"""
_SMALL = """
    ##. ### ### ### .#. ##. ###
    #.# #.# .#. #.. #.# #.# #..
    #.# #.# .#. #.. ### #.# ##.
    #.# #.# .#. #.. #.# #.# #..
    ##. ### .#. ### #.# ##. ###
"""


class Logo:
    """As large as fits. Where the whole name does not, it comes in `pages`, one after another."""

    def __init__(self, display: Display) -> None:
        self._display = display
        width, height = display.width, display.height
        parts = [NAME] if width >= 4 * len(NAME) else [NAME[:3], NAME[3:]]
        if width < 4 * len(parts[-1]) - 1:
            parts = list(NAME)
        lines = len(parts) if height >= len(parts) * PITCH else 1
        advance = 8 if width >= 8 * len(parts[-1]) else 4
        self._font = Font([(NAME, _LARGE if advance == 8 else _SMALL)])
        self._scale = scale = 1 + (width >= 16 * len(NAME) and height >= 4 * PITCH)
        self._prompted = height >= (lines * scale + 2) * PITCH and len(parts) == 1
        y = (height - (lines * scale + 2 * self._prompted) * PITCH + scale) // 2
        advance *= scale
        self._places = []
        self.pages = []  # That of each letter.
        for number, part in enumerate(parts):
            x = (width - len(part) * advance + 1) // 2
            top = y + number % lines * PITCH
            self._places += [(x + index * advance, top) for index in range(len(part))]
            self.pages += [number // lines] * len(part)
        self.prompt_y = y + scale * PITCH + HEIGHT + 1 if self._prompted else None

    def draw(self, page: int = 0) -> None:
        for index in range(len(NAME)):
            if self.pages[index] == page:
                self.letter(index)

    def letter(self, index: int, ink: int | None = None) -> None:
        """Each letter has a colour of the rainbow, and a dot beneath it where there is room."""
        display, scale = self._display, self._scale
        x, y = self._places[index]
        columns, ink = list(self._font.render(NAME[index])), ink or colours.RED + index
        if scale > 1:
            columns = [_doubled(bits) for bits in columns for _ in range(scale)]
        display.stamp(x, y, columns, ink)
        if self._prompted:
            display.fill_rect(x + (len(columns) - 1) // 2, y + scale * PITCH + 1, scale, scale, ink)


def _doubled(bits: int) -> int:
    return sum([3 << 2 * row for row in range(HEIGHT) if bits >> row & 1])


def splash(display: Display) -> None:
    """Dim, since the player's own brightness is not known yet."""
    display.set_palette(palette(2, display.darkest, 0, 1, 0))
    display.fill_rect(0, 0, display.width, display.height, colours.BLACK)
    Logo(display).draw()
    display.show()
