"""How an action game's match is stored, which depends on the heap."""

from __future__ import annotations

from firmware.memory.heap import SHORT, free, size
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.model.remembering import RememberingSession

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.match import Match
    from firmware.saves.store import Store

# Storing gradually keeps 12 KB of code in memory. The painter, and at last the result, come on top.
_LEAST_FREE = 42_000


def action_session(match: Match, store: Store) -> RememberingSession:
    """It is decided at a game's first match, whose position is then in memory."""
    left, kind = free(), RememberingSession
    if size() > SHORT and (left is None or left >= _LEAST_FREE):
        kind = load("firmware.model.gradual", GAME).GradualSession
    match.game.session = kind
    return kind(match, store)
