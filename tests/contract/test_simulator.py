"""The window's buttons. Its panel is a Framebuffer, and tests/simulator checks its speaker."""

import pygame

from dotcade.checkup import suite
from hal.buttons import NAMES
from simulator.controls import KEYS, Controls


def test_the_keyboard():
    controls = Controls()
    keys = {button: key for key, button in KEYS.items()}

    def move(button, down):
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        controls.handle(pygame.Event(kind, key=keys[button], mod=0))

    suite.check_buttons(controls, move, fitted=len(NAMES))
