"""A card over the window, with a question and its answers."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from simulator.drawing import BRIGHT, Rgb, put, slab, text

_CARD: Rgb = (44, 47, 56)
_PLAIN: Rgb = (74, 79, 93)
_CHOSEN: Rgb = (190, 96, 8)
_PADDING, _GAP, _ANSWER_HEIGHT = 22, 8, 36


class Question:
    def __init__(self, words: str, answers: Sequence[str]) -> None:
        self.words = words
        self.answers = answers
        self.selected = 0
        self.places: list[Rect] = []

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
            put(screen, text(answer, 21, BRIGHT), center=rect.center)
