"""The running score and the record, for each game, mode, level and choice of options."""

from __future__ import annotations

import struct

from firmware.model.record import COMPUTER, COUNTED, FRIEND, LINK, SOLO, spell_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.match import Match
    from firmware.model.record import Record
    from firmware.saves.store import Store

_FORMAT = "<4H"  # Wins, losses, draws, and the record (0 for none).
_MOST = 0xFFFF


def _key_of(record: Record, end: str = "") -> str:
    """`end` is for the second end of a line, where both share these saves."""
    level = record.level if record.mode == COMPUTER else end
    options = ":" + spell_options(record.options).replace(" ", ",") if record.options else ""
    return f"score:{record.game}:{record.mode}:{level}{options}"


def _figures(store: Store, key: str) -> tuple[int, ...]:
    stored = store.get(key) or b""
    return struct.unpack(_FORMAT, stored) if len(stored) == 8 else (0, 0, 0, 0)


def best_of(store: Store, record: Record) -> int:
    """The record among matches like this one, or 0."""
    return _figures(store, _key_of(record))[3]


class Scores:
    def __init__(self, store: Store, match: Match, key: str) -> None:
        """`key` is the match's own."""
        second = match.record.peer and (key.endswith(":1") or key + ":0" in store.values)
        self._key = _key_of(match.record, "2" if second else "")
        self._store = store
        self._match = match
        self.broken = False  # Whether this match set the record.
        self.read()

    def read(self) -> Scores:
        """As they are stored now."""
        figures = _figures(self._store, self._key)
        self.tally: list[int] = list(figures[:3])
        self.best: int = figures[3]
        return self

    def count(self) -> Scores:
        """Add the match, which has just finished."""
        match = self._match
        if match.record.notes & COUNTED:
            return self
        outcome, mode, highest = match.outcome(), match.record.mode, match.game.highest_wins
        self.tally[outcome] = min(self.tally[outcome] + 1, _MOST)
        score = min(match.rules.score() or 0, _MOST)
        ranked = mode not in (FRIEND, LINK) and (outcome == 0 or (highest and mode == SOLO))
        if ranked and score > 0 and not match.record.assisted:
            self.broken = not self.best or (score > self.best if highest else score < self.best)
            if self.broken:
                self.best = score
        return self

    def save(self) -> bool:
        """False if there is no room."""
        if self._match.record.notes & COUNTED:
            return True
        return self._store.put(self._key, struct.pack(_FORMAT, *(self.tally + [self.best])))
