"""A card over the window, with a question and its answers."""

import time
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from simulator.drawing import BRIGHT, Rgb, put, slab, text

_CARD: Rgb = (44, 47, 56)
_PLAIN: Rgb = (74, 79, 93)
_CHOSEN: Rgb = (190, 96, 8)
_PADDING, _GAP, _ANSWER_HEIGHT = 22, 8, 36
_FAINT: Rgb = (120, 125, 138)
_LOSING = ("Discard", "Don't Save", "Replace")
_READING_S = 1.0


class Question:
    """An answer that loses something is never the first chosen, nor taken before it is `read`."""

    def __init__(self, words: str, answers: Sequence[str]) -> None:
        self.words = words
        self.answers = answers
        self.selected = len(answers) - 1 if answers and answers[0] in _LOSING else 0
        self.places: list[Rect] = []
        self.read = False
        self._since = time.monotonic()

    def becomes_read(self) -> bool:
        """Call this in every frame. True in the one that has to be painted again."""
        before, self.read = self.read, time.monotonic() - self._since >= _READING_S
        return self.read != before

    def take(self) -> str | None:
        """The selected answer. One that comes too soon starts the wait again."""
        if self._withheld(self.answers[self.selected]):
            self._since = time.monotonic()
            return None
        return self.answers[self.selected]

    def _withheld(self, answer: str) -> bool:
        return answer in _LOSING and not self.read

    def paint(self, screen: Surface) -> None:
        screen.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
        inner = max(min(screen.width - 3 * _PADDING, 460), 120)
        words = text(self.words, 23, BRIGHT, inner)
        height = words.height + bool(self.answers) * (_PADDING + _ANSWER_HEIGHT)
        card = Rect(0, 0, inner + 2 * _PADDING, height + 2 * _PADDING)
        card.center = screen.get_rect().center
        slab(screen, card.inflate(2, 2), 13, _PLAIN)
        slab(screen, card, 12, _CARD)
        screen.blit(words, card.move(_PADDING, _PADDING))
        count = len(self.answers)
        pitch = min((inner + _GAP) // max(count, 1), 132)
        left, top = card.right - _PADDING + _GAP - count * pitch, card.bottom - _PADDING
        self.places = [
            Rect(left + index * pitch, top - _ANSWER_HEIGHT, pitch - _GAP, _ANSWER_HEIGHT)
            for index in range(count)
        ]
        for index, (answer, rect) in enumerate(zip(self.answers, self.places, strict=True)):
            slab(screen, rect, 8, _CHOSEN if index == self.selected else _PLAIN)
            ink = _FAINT if self._withheld(answer) else BRIGHT
            put(screen, text(answer, 21, ink), center=rect.center)
