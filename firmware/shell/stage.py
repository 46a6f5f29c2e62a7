"""What every screen is seen and heard through."""

from __future__ import annotations

from firmware.memory.lifetimes import CONSOLE
from firmware.memory.modules import load
from firmware.ui.canvas import Canvas
from firmware.ui.colours import BLACK, DIM, YELLOW
from firmware.ui.font import HEIGHT
from firmware.ui.label import Label
from firmware.ui.sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.buzzer import Buzzer
    from hal.display import Display


class Stage:
    """The canvas and its colours, the sound, and a notice that lies over any screen."""

    palettes: tuple[list[int], list[int]]  # The usual one, and the dimmed.
    palette: list[int]
    colouring: tuple[int, int, int, int, int]  # What the usual one is made from.
    dimmed = has_idle_game = False
    stale = True  # Whether the screen has to be painted afresh.
    notice: str | None = None

    def __init__(self, display: Display, buzzer: Buzzer, settings: bytes) -> None:
        kind = load("firmware.ui.mono", CONSOLE).MonoCanvas if display.mono else Canvas
        self.canvas = canvas = kind(display)
        self.sound = Sound(buzzer)
        self.settings = settings  # The player's, as they are stored.
        self._banner = Label(
            canvas, 0, (canvas.height - HEIGHT) * (canvas.height > 8), canvas.width
        )
        self.notice_ms = 0

    def light(self, dimmed: bool) -> None:
        self.dimmed = dimmed
        self.palette = self.palettes[dimmed]
        self.canvas.display.set_palette(self.palette)
        self.stale = True

    def clear(self) -> None:
        self.stale = False
        self.canvas.clear()
        self._banner.paint()

    def tell(self, notice: str | None, held: bool = False) -> None:
        """Lay a message over the bottom row for as long as it takes to read or is `held`."""
        if self.notice and not notice:
            self.stale = True
        self.notice = notice
        if notice:
            self._banner.set("")
            self._banner.set(self.canvas.say(notice), YELLOW, DIM)
            self.notice_ms = 1 << 28 if held else self._banner.reading_ms()

    def update(self, ms: int) -> None:
        """Call this after the screen has drawn."""
        if self.notice:
            if self.canvas.changed:
                self._banner.paint()
            if self._banner.stale:  # A dark edge parts it from the text that it half covers.
                self.canvas.fill(0, self._banner.y - 1, self.canvas.width, HEIGHT + 2, BLACK)
            self._banner.draw(ms)
            self.notice_ms -= ms
            if self.notice_ms <= 0:
                self.tell(None)
        self.sound.update(ms)
