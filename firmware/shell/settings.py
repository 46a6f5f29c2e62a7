"""The player's settings: how they are stored, changed and put into effect."""

from __future__ import annotations

from firmware.ui import language, palette
from firmware.ui.colours import BLUE, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.stage import Stage

# Stored as a byte each, in this order, and then the language's code.
BRIGHTNESS, SOUND, FIRST, SECOND, CELL = range(5)
_PLAYERS = palette.PLAYER_CHOICES
_COUNTS = (palette.BRIGHTEST, 2, len(_PLAYERS), len(_PLAYERS), len(palette.CELL_CHOICES))
_DEFAULTS = bytes((palette.BRIGHTEST - 1, 1, _PLAYERS.index(RED), _PLAYERS.index(BLUE), 0))


class Settings:
    """Reads and writes the stage's `settings`."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        values, code = stage.settings[: len(_COUNTS)], stage.settings[len(_COUNTS) :]
        sound = len(values) == len(_COUNTS) and all(a < b for a, b in zip(values, _COUNTS))
        self.values = bytearray(values if sound else _DEFAULTS)
        self.language = language.DEFAULT
        if code and code != language.DEFAULT.encode():
            for known in language.codes():
                if known.encode() == code:
                    self.language = known

    def change(self, setting: int, step: int) -> None:
        """Brightness stops at its ends. A player skips the other's colour, and those next to it."""
        values, count = self.values, _COUNTS[setting]
        value = values[setting] + step
        if setting == BRIGHTNESS:
            value = min(max(value, 0), count - 1)
        elif setting in (FIRST, SECOND):
            while (value - values[FIRST + SECOND - setting] + 1) % count <= 2:
                value += step
        values[setting] = value % count

    def change_language(self, step: int) -> None:
        codes = language.codes()
        self.language = codes[(codes.index(self.language) + step) % len(codes)]

    def apply(self) -> None:
        stage = self._stage
        stage.settings = bytes(self.values) + self.language.encode()
        brightness, sound, first, second, cell = self.values
        darkest = stage.canvas.display.darkest
        stage.colouring = brightness + 1, darkest, first, second, cell
        usual = palette.palette(*stage.colouring)
        dimmed = palette.asleep(usual, darkest)
        if stage.canvas.mono:
            usual, dimmed = palette.in_one_colour(usual), palette.in_one_colour(dimmed)
        stage.palettes, stage.canvas.palette = (usual, dimmed), usual
        stage.light(stage.dimmed)
        stage.sound.enabled = bool(sound)
        if self.language != stage.canvas.language:
            language.load_into(stage.canvas, self.language)
