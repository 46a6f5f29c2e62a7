"""All that an action game imports. Later versions add to these names and change none."""

from __future__ import annotations

from firmware.action.game import ActionGame
from firmware.action.sprite import Sprite
from firmware.action.world import World
from firmware.game import Option
from firmware.model.record import FRIEND, SOLO
from firmware.model.rules import DRAW, FIRST, SECOND
from firmware.ui import colours
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

__all__ = [
    "DOWN",
    "DRAW",
    "FIRST",
    "FRIEND",
    "LEFT",
    "LOST",
    "RIGHT",
    "SECOND",
    "SOLO",
    "UP",
    "WON",
    "A",
    "ActionGame",
    "B",
    "Option",
    "Sprite",
    "World",
    "colours",
]

WON, LOST = FIRST, SECOND  # As a game for one sees them.
