"""The console's name. It needs little, so that a board can show it while the rest loads."""

from __future__ import annotations

from firmware.settings.palette import palette
from firmware.ui import colours
from firmware.ui.font import HEIGHT, PITCH, Font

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
    def __init__(self, display: Display) -> None:
        self._display = display
        width, height = display.width, display.height
        advance = 8 if width >= 8 * len(NAME) else 4
        self._font = Font([(NAME, _LARGE if advance == 8 else _SMALL)])
        lines = (NAME,) if width >= advance * len(NAME) else (NAME[:3], NAME[3:])
        self._prompted = height >= (len(lines) + 2) * PITCH
        y = (height - (len(lines) + 2 * self._prompted) * PITCH + 1) // 2
        self._places = []
        for line in lines:
            x = (width - len(line) * advance + 1) // 2
            self._places += [(x + index * advance, y) for index in range(len(line))]
            y += PITCH
        self.prompt_y = y + HEIGHT + 1 if self._prompted else None

    def draw(self) -> None:
        for index in range(len(NAME)):
            self.letter(index)

    def letter(self, index: int, ink: int | None = None) -> None:
        """Each letter has a colour of the rainbow, and a dot beneath it where there is room."""
        x, y = self._places[index]
        columns, ink = self._font.render(NAME[index]), ink or colours.RED + index
        self._display.stamp(x, y, columns, ink)
        if self._prompted:
            self._display.fill_rect(x + len(columns) // 2, y + HEIGHT + 2, 1, 1, ink)


def splash(display: Display) -> None:
    """Dim, since the player's own brightness is not known yet."""
    display.set_palette(palette(2, display.darkest, 0, 1, 0))
    display.fill_rect(0, 0, display.width, display.height, colours.BLACK)
    Logo(display).draw()
    display.show()
