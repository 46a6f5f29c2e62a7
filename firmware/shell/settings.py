"""The player's settings."""

from __future__ import annotations

from firmware.ui import colours, language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.store import Store

# Stored as a byte each, in this order, and then the language's code.
BRIGHTNESS, SOUND, FIRST, SECOND, CELL = range(5)
_PLAYERS = len(colours.PLAYER_CHOICES)
_COUNTS = (colours.BRIGHTEST, 2, _PLAYERS, _PLAYERS, len(colours.CELL_CHOICES))
_RED, _BLUE = (colours.PLAYER_CHOICES.index(colour) for colour in (colours.RED, colours.BLUE))
_DEFAULTS = bytes((colours.BRIGHTEST - 1, 1, _RED, _BLUE, 0))
_KEY = "settings"


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        stored = store.get(_KEY) or b""
        values, code = stored[: len(_COUNTS)], stored[len(_COUNTS) :]
        sound = len(values) == len(_COUNTS) and all(a < b for a, b in zip(values, _COUNTS))
        self.values = bytearray(values if sound else _DEFAULTS)
        self.language = language.DEFAULT
        if code and code != language.DEFAULT.encode():
            for known in language.codes():
                if known.encode() == code:
                    self.language = known

    def palette(self, darkest: int, dimmed: bool = False) -> list[int]:
        brightness, _, first, second, cell = self.values
        return colours.palette(-1 if dimmed else brightness + 1, darkest, first, second, cell)

    def change(self, setting: int, step: int) -> None:
        values = self.values
        values[setting] = (values[setting] + step) % _COUNTS[setting]
        if values[FIRST] == values[SECOND]:
            values[setting] = (values[setting] + step) % _COUNTS[setting]

    def change_language(self, step: int) -> None:
        codes = language.codes()
        self.language = codes[(codes.index(self.language) + step) % len(codes)]

    def save(self) -> None:
        self._store.put(_KEY, bytes(self.values) + self.language.encode())
