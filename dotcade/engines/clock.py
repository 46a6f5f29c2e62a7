"""Turns the protocol's time limits into the time to spend on one move."""

import math

from dotcade.engines.protocol import UNLIMITED_MS

DEFAULT_TURN_MS = 1000
MOVES_TO_PLAN_FOR = 20
# Kept back for the pipes, the last slice of thought and a busy machine.
RESERVE_MS = 25
RESERVE_SHARE = 0.1


class MatchClock:
    KEYS = ("timeout_turn", "timeout_match", "time_left")

    def __init__(self, needs_limit: bool) -> None:
        """Only a level that never ends by itself is stopped when no limit was given."""
        self._default_ms = DEFAULT_TURN_MS if needs_limit else math.inf
        self._turn_ms = math.inf
        self._match_ms = math.inf
        self._left_ms = math.inf

    def set(self, key: str, ms: int) -> None:
        limit = ms if ms < UNLIMITED_MS else math.inf
        if key == "timeout_turn":
            self._turn_ms = limit
        elif key == "timeout_match":
            self._left_ms = self._match_ms = limit or math.inf
        else:
            self._left_ms = limit

    def new_game(self) -> None:
        self._left_ms = self._match_ms

    def seconds_for_move(self) -> float:
        limit = min(self._turn_ms, self._left_ms / MOVES_TO_PLAN_FOR)
        if limit == math.inf:
            limit = self._default_ms
        return max(limit * (1 - RESERVE_SHARE) - RESERVE_MS, 0) / 1000

    def spend(self, seconds: float) -> None:
        """Keep count, since a manager need not send time_left."""
        self._left_ms -= seconds * 1000
