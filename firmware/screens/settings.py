"""Where the settings are changed."""

from __future__ import annotations

from firmware.screens.listing import Listing
from firmware.shell.routes import SAVES, SELF_TEST, Route
from firmware.shell.settings import BRIGHTNESS, CELL, FIRST, SECOND, SOUND, Settings
from firmware.ui import colours, palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.store import Store
    from firmware.shell.stage import Stage

_SETTINGS = ("brightness", "sound", "first_colour", "second_colour", "cell_colour")
_PLACES = {"self_test": SELF_TEST, "saves": SAVES}


class SettingsScreen(Listing):
    name = heading = "settings"

    def __init__(self, stage: Stage, store: Store) -> None:
        self._settings = Settings(stage)
        self._store = store
        offered = _SETTINGS[:FIRST] if stage.canvas.mono else _SETTINGS
        super().__init__(stage, list(offered) + ["language", "self_test", "saves"])

    def picture(self, key: str) -> bytes:
        values = self._settings.values
        return super().picture("sound_off" if key == "sound" and not values[SOUND] else key)

    def text(self, key: str) -> str:
        if key not in _SETTINGS:
            return super().text(key)
        say, setting = self.canvas.say, _SETTINGS.index(key)
        value = self._settings.values[setting]
        if setting == BRIGHTNESS:
            shown = "■" * (value + 1) + "□" * (palette.BRIGHTEST - 1 - value)
        elif setting == SOUND:
            shown = say("on" if value else "off")
        else:
            shown = say("cell_colours" if setting == CELL else "player_colours").split()[value]
        # The picture is an X or an O, and needs no name.
        return shown if setting in (FIRST, SECOND) else say(key) + " " + shown

    def ink(self, key: str, selected: bool) -> int:
        """On a list's highlight, blue could not be read. The picture has the colour too."""
        if key not in _SETTINGS[FIRST:CELL] or (selected and self.rows.shown > 1):
            return super().ink(key, selected)
        return colours.FIRST if key == _SETTINGS[FIRST] else colours.SECOND

    def has_value(self, key: str) -> bool:
        return key not in _PLACES

    def adjust(self, key: str, step: int) -> None:
        if key in _SETTINGS:
            self._settings.change(_SETTINGS.index(key), step)
        elif key == "language":
            self._settings.change_language(step)
        else:
            return
        self._settings.apply()
        self._store.put("settings", self.stage.settings)
        self.stage.sound.play("tick")

    def choose(self, key: str) -> Route | None:
        if key in _PLACES:
            return Route(_PLACES[key])
        self.adjust(key, 1)
        return None


SCREEN = SettingsScreen
