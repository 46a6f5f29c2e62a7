"""The buzzer on the computer's sound device."""

import time
from copy import copy
from typing import cast

import pygame

from hal.buzzer import Buzzer
from simulator.quiet import quiet_stderr
from simulator.tone import PER_MS, RATE, SquareWave

_PHRASE_MS = 4000
_LEAD_MS = 50  # How far the writing keeps ahead of the sound device.
_MOST_LEAD_MS = 250
_LONGEST_REST_MS = 200
_FADE_MS = 3


class NoSoundError(Exception):
    pass


class Speaker(Buzzer):
    """Call `advance` after each frame.

    A phrase is a silent sound that is already playing when its notes are written into it. So notes
    last exactly their frames however unevenly those run, and a note fades if the frames stop.
    """

    def __init__(self) -> None:
        try:
            with quiet_stderr():
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except pygame.error as error:
            raise NoSoundError(str(error)) from None
        self._wave = SquareWave()
        self._hertz = 0
        self._phrase: pygame.mixer.Sound | None = None
        self._channel = 0
        self._began = 0.0
        self._written_ms = 0
        self._rest_ms = 0

    def tone(self, hertz: int) -> None:
        self._hertz = hertz

    def advance(self, ms: int) -> None:
        """Sound the present tone for this much longer."""
        self._rest_ms = 0 if self._hertz else self._rest_ms + ms
        lead = self._written_ms - (time.monotonic() - self._began) * 1000
        if (
            self._rest_ms > _LONGEST_REST_MS
            or self._written_ms + ms + _FADE_MS > _PHRASE_MS
            or not _LEAD_MS / 4 < lead < _MOST_LEAD_MS
        ):
            self._phrase = None
        if self._hertz and not self._phrase:
            self._begin_phrase()
        if self._phrase:
            samples = self._wave.render(self._hertz, ms)
            samples += copy(self._wave).render(0, _FADE_MS)  # The next frame writes over this.
            start = 2 * PER_MS * self._written_ms
            phrase = memoryview(cast(bytearray, self._phrase)).cast("B")
            phrase[start : start + 2 * len(samples)] = samples.tobytes()
            self._written_ms += ms

    def deinit(self) -> None:
        pygame.mixer.quit()

    def _begin_phrase(self) -> None:
        self._phrase = pygame.mixer.Sound(buffer=bytes(2 * PER_MS * _PHRASE_MS))
        self._wave = SquareWave()
        self._channel ^= 1  # The last phrase may have its end still to play.
        pygame.mixer.Channel(self._channel).play(self._phrase)
        self._began, self._written_ms = time.monotonic(), _LEAD_MS
