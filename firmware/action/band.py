"""An action game's music and its effects, which make no garbage once each has been heard."""

from __future__ import annotations

from firmware.ui.music import Music
from firmware.ui.sound import MELODIES, pitch

_MOST_EFFECTS = 16  # That are remembered.
_LAST_REST = " ." + "-" * 100  # Longer than any frame, so that an effect never goes round.


class Band:
    """It takes the place of a Sound's music, so the console's own sounds come before it."""

    tune = ""  # No tune that a Sound might be asked to loop.
    _music: Music | None = None
    _effect: Music | None = None

    def __init__(self) -> None:
        self._effects: dict[str, Music] = {}

    def loop(self, tune: str | None) -> None:
        if not tune:
            self._music = None
        elif not self._music or tune != self._music.tune:
            self._music = Music(tune, pitch)

    def play(self, name: str) -> None:
        if name not in self._effects:
            tune = MELODIES.get(name, name)
            if not (isinstance(tune, str) and tune.strip()[:1].isdigit()):
                raise ValueError(f"no such sound: {name}")
            if len(self._effects) >= _MOST_EFFECTS:
                self._effects.clear()
            self._effects[name] = Music(tune + _LAST_REST, pitch)
        self._effect = self._effects[name]
        self._effect.rewind()

    def advance(self, ms: int) -> int:
        """The pitch that is due."""
        beneath = self._music.advance(ms) if self._music else 0
        if self._effect:
            hertz = self._effect.advance(ms)
            if not self._effect.is_on_last_note():
                return hertz
            self._effect = None
        return beneath
