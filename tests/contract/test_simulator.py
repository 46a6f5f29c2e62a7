"""The window's parts. Its panel is a Framebuffer."""

import pygame

from hal.buttons import NAMES
from simulator.controls import KEYS, Controls
from simulator.speaker import Speaker
from tests.contract import suite


def test_the_keyboard():
    controls = Controls()
    keys = {button: key for key, button in KEYS.items()}

    def move(button, down):
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        controls.handle(pygame.Event(kind, key=keys[button], mod=0))

    suite.check_buttons(controls, move, fitted=len(NAMES))


def test_the_speaker(monkeypatch):
    """tests/simulator measures its pitch from the samples."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker = Speaker()
    try:
        suite.check_buzzer(speaker)
    finally:
        speaker.deinit()
