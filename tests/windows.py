"""Fixtures and helpers for a window on SDL's drivers that need no screen or sound card."""

import pygame
import pytest


@pytest.fixture
def unseen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.display.quit()


def key_event(key, down=True, mod=0, scancode=0):
    return pygame.Event(
        pygame.KEYDOWN if down else pygame.KEYUP, key=key, mod=mod, scancode=scancode
    )


def tap(*keys, mod=0, scancode=0):
    for key in keys:
        for down in (True, False):
            pygame.event.post(key_event(key, down, mod, scancode))


def click(position, button=pygame.BUTTON_LEFT):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=position, button=button))
