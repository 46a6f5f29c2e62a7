"""How an action game's match is stored, which depends on the heap."""

from __future__ import annotations

from firmware.memory.heap import SHORT, size
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def gradual_session() -> Any:
    """None if the heap has no room to keep what writes a snapshot, and a copy of the position."""
    return load("firmware.model.gradual", GAME).GradualSession if size() > SHORT else None
