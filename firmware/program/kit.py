"""An action game's screen, sprites and tunes, for a program. Later versions change none."""

from __future__ import annotations

from firmware.action.inks import checked_colours, inks_for
from firmware.action.scene import Scene
from firmware.action.sprite import Sprite
from firmware.memory import modules
from firmware.memory.modules import load
from firmware.ui.canvas import Canvas
from firmware.ui.colours import BLACK, BLUE, RED
from firmware.ui.font import Font
from firmware.ui.palette import BRIGHTEST, PLAYER_CHOICES, in_one_colour, palette
from firmware.ui.sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hal.display import Display

__all__ = ["Screen", "Sound", "Sprite"]


class Screen(Scene):
    """It lies in the middle of the panel, as large as fits, and sets the panel's palette."""

    def __init__(
        self,
        display: Display,
        size: tuple[int, int] | None = None,
        colours: dict[str, tuple[int, int, int]] | None = None,
        brightness: int = BRIGHTEST,
        language: str = "en",
    ) -> None:
        display = getattr(display, "driver", display)  # A scene cuts its own drawing.
        width, height = size or (display.width, display.height)
        if not (0 < width <= display.width and 0 < height <= display.height):
            raise ValueError(f"size is at most the panel's {display.width} by {display.height}")
        if brightness not in range(1, BRIGHTEST + 1):
            raise ValueError(f"brightness is from 1 to {BRIGHTEST}")
        canvas = Canvas(display)
        canvas.font = _font_of(language)
        super().__init__(canvas, width, height)
        letters = checked_colours(colours or {})
        inks, own = inks_for(
            Sprite._sheets.added_to(letters) if Sprite._sheets else letters, canvas
        )
        players = PLAYER_CHOICES.index(RED), PLAYER_CHOICES.index(BLUE)
        levels = palette(brightness, display.darkest, players[0], players[1], 0, own)
        display.set_palette(in_one_colour(levels) if display.mono else levels)
        canvas.fill(0, 0, display.width, display.height, BLACK)
        scale = min(display.width // width, display.height // height)
        left, top = (display.width - width * scale) // 2, (display.height - height * scale) // 2
        self._place(left, top, scale, inks)

    def measure(self, text: object) -> int:
        return self._canvas.measure(str(text))

    def show(self, draw: Callable[[Screen], None]) -> None:
        """`draw` paints everything and changes nothing, since it may be called again."""
        draw(self)
        while not self._finish():
            draw(self)
        self._canvas.display.show()


def _font_of(language: str) -> Font:
    font = Font(load("firmware.ui.latin").LETTERS)
    font.speak(load("firmware.lang." + language).LETTERS)
    modules.end()
    return font
