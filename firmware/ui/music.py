"""A tune that goes round and round. Only a game that has one loads this."""

from __future__ import annotations

from array import array

from hal.buzzer import LOWEST_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_GAP_MS = 20  # Of silence between two notes of one pitch, which would otherwise sound as one.


class Music:
    """Its notes are worked out beforehand, so that playing it makes no garbage."""

    def __init__(self, tune: str, pitch: Callable[[str], int]) -> None:
        self.tune = tune
        words = tune.split() if isinstance(tune, str) else []
        if len(words) < 2 or not words[0].isdigit() or not int(words[0]):
            raise ValueError('music is a beat in ms and then notes, as in "120 C5 E5 . G5-"')
        self._beat_ms = int(words.pop(0))
        self._pitches = array("H")
        self._beats = array("H")
        for word in words:
            note = word.rstrip("-")
            written = note and note[0] in "CDEFGAB" and note[1:-1] in ("", "#")
            if note != "." and not (
                written and note[-1] in "12345678" and note[:2] != "B#" and pitch(note) >= LOWEST_HZ
            ):
                raise ValueError(word + " is not a note from E1 to B8, such as C5 or F#4-")
            self._pitches.append(pitch(note))
            self._beats.append(1 + word.count("-"))
        self.rewind()

    def rewind(self) -> None:
        self._at = -1
        self._left_ms = 0

    def is_on_last_note(self) -> bool:
        return self._at == len(self._pitches) - 1

    def advance(self, ms: int) -> int:
        """The pitch that is due."""
        pitches = self._pitches
        self._left_ms -= ms if self._at >= 0 else 0
        while self._left_ms <= 0:
            self._at = (self._at + 1) % len(pitches)
            self._left_ms += self._beat_ms * self._beats[self._at]
        hertz = pitches[self._at]
        ending = self._left_ms <= _GAP_MS < self._beat_ms * self._beats[self._at]
        return 0 if ending and hertz == pitches[(self._at + 1) % len(pitches)] else hertz
