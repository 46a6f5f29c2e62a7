"""Our melodies, and a player that never blocks."""

from __future__ import annotations

from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.music import Music
    from hal.buzzer import Buzzer

# A beat's milliseconds, then notes from E1 to B8. "." is a rest, and each "-" adds a beat.
MELODIES = {
    "title": "80 G4 D5 B4 G5- . E5 A5 D6--",
    "tick": "20 A6",
    "select": "20 D6 A6",
    "back": "20 A5 D5",
    "place": "40 G5 D6",
    "answer": "40 D5 G4",
    "undo": "40 D6 A5 E5",
    "hint": "60 B5 . B5 F#6-",
    "refuse": "60 A#3- . A#3-",
    "miss": "20 E6 C6 G5 D5 . . A5 C#6",
    "hit": "20 A3 D2 F#3 C2 D#3 A1 B2 G1 F2 E1-",
    "sunk": "40 A3 D2 F#3 C2 D#3 . E4- C#4- A#3- G3- E3---",
    "reveal": "60 E6 . . . E6 . . B6",
    "win": "100 D5 G5 A5 B5- G5 B5 D6- . C6 D6 G6---",
    "lose": "160 E5 C#5 D5 A#4- A4 F4 D4--",
    "draw": "120 G5 D5 A5 E5- D5--",
    "error": "120 F4 B3--",
}

_NAMES = "C.D.EF.G.A.B"
_OCTAVE_8_HZ = (4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902)


def pitch(note: str) -> int:
    if note == ".":
        return 0
    halvings = 8 - int(note[-1])
    return (2 * _OCTAVE_8_HZ[_NAMES.index(note[0]) + note.count("#")] >> halvings) + 1 >> 1


class Sound:
    hushed = False  # While set, the music waits where it is.
    _music: Music | None = None

    def __init__(self, buzzer: Buzzer) -> None:
        self.enabled = True
        self.begun: list[str] | None = None  # Give it a list to have the names collected.
        self._buzzer = buzzer
        self._notes: list[str] = []  # Those still to come, last first.
        self._beat_ms = 0
        self._left_ms = 0
        self.hertz = 0

    def play(self, name: str) -> None:
        """Begin one of MELODIES, or a melody written as they are, in place of any other."""
        if self.enabled:
            notes = MELODIES.get(name, name).split()
            if not notes or not notes[0].isdigit():
                raise ValueError("no such sound: " + name)
            self._beat_ms = int(notes.pop(0))
            notes.reverse()
            self._notes = notes
            self._left_ms = 0
            if self.begun is not None:
                self.begun.append(name)

    def loop(self, tune: str | None) -> None:
        """Play this over and over, beneath any other sound. The same tune again goes on."""
        if not tune:
            self._music = None
        elif not self._music or tune != self._music.tune:
            self._music = load("firmware.ui.music", GAME).Music(tune, pitch)

    def stop(self) -> None:
        self._notes = []
        self._left_ms = 0
        self._tone(0)

    def update(self, ms: int) -> None:
        music = self._music
        beneath = music.advance(ms) if music and self.enabled and not self.hushed else 0
        if self._left_ms > ms:
            self._left_ms -= ms
        elif self._notes:
            note = self._notes.pop()
            # A late frame shortens the next note, which keeps the tempo.
            late = ms - self._left_ms if self._left_ms else 0
            self._left_ms = max(self._beat_ms * (1 + note.count("-")) - late, 1)
            self._tone(pitch(note.rstrip("-")))
        else:
            self._left_ms = 0
            self._tone(beneath)

    def _tone(self, hertz: int) -> None:
        if hertz != self.hertz:
            self.hertz = hertz
            self._buzzer.tone(hertz)
