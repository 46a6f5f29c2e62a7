"""The running score and the record, for each game, mode, level and choice of options."""

from __future__ import annotations

import struct

from firmware.memory.modules import load
from firmware.model.record import COMPUTER, COUNTED, FRIEND, LINK, SOLO, spell_options
from firmware.saves.store import CAPACITY
from hal.storage import CHEAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.match import Match
    from firmware.model.record import Record
    from firmware.saves.store import Store

_FORMAT = "<4H"  # Wins, losses, draws, and the record (0 for none).
_MOST = 0xFFFF
_ROOMY = CAPACITY - 200  # This leaves room for a new score, and all that is stored on the way.


def _key_of(record: Record, end: str = "") -> str:
    """`end` is for the second end of a line, where both share these saves."""
    level = record.level if record.mode == COMPUTER else end
    options = ":" + spell_options(record.options).replace(" ", ",") if record.options else ""
    return f"score:{record.game}:{record.mode}:{level}{options}"


def _figures(store: Store, key: str) -> tuple[int, ...]:
    stored = store.get(key) or b""
    return struct.unpack_from(_FORMAT, stored) if len(stored) >= 8 else (0, 0, 0, 0)


def best_of(store: Store, record: Record) -> int:
    """The record among matches like this one, or 0."""
    return _figures(store, _key_of(record))[3]


class Scores:
    _added = False

    def __init__(self, store: Store, match: Match, key: str) -> None:
        """`key` is the match's own."""
        second = match.record.peer and (key.endswith(":1") or key + ":0" in store.values)
        self._key = _key_of(match.record, "2" if second else "")
        self._store = store
        self._match = match
        self._match_key = key
        self.broken = False  # Whether this match set the record.
        self.read()

    def read(self) -> Scores:
        """As they are stored now."""
        figures = _figures(self._store, self._key)
        self.tally: list[int] = list(figures[:3])
        self.best: int = figures[3]
        return self

    def count(self) -> None:
        """Add the match, which has just finished. End the stored match next, and then `finish`.

        The score is written now with the match's key, so that after a power cut the parser can
        mark that match as counted. Full saves have to wait for the match's room.
        """
        store, key, record = self._store, self._match_key, self._match.record
        room = store.size() + (len(store.packer.packed(record)) if record.peer else 0) < _ROOMY
        if store.taken_over.get(key, b"") is None:
            record.notes |= COUNTED
        elif room and store.lock.kind == CHEAP and not record.peer:
            store.put("ended", load("firmware.saves.taken_over").beginning(record))
        if not (self._added or record.notes & COUNTED):
            self.read()._add()
        if room and key in store.values and key not in store.foreign:
            self._save(key.encode())

    def _add(self) -> None:
        match = self._match
        outcome, mode, highest = match.outcome(), match.record.mode, match.game.highest_wins
        score = min(match.rules.score() or 0, _MOST)
        ranked = mode not in (FRIEND, LINK) and (outcome == 0 or (highest and mode == SOLO))
        if ranked and score > 0 and not match.record.assisted:
            self.broken = not self.best or (score > self.best if highest else score < self.best)
            if self.broken:
                self.best = score
        self.tally[outcome], self._added = min(self.tally[outcome] + 1, _MOST), True

    def finish(self, ended: bool) -> bool:
        """False if the match was not `ended`, or the score has no room. It is then not counted."""
        if ended and self._save(b""):
            return True
        self._added = self.broken = False
        self.read()
        return False

    def _save(self, ending: bytes) -> bool:
        if self._match.record.notes & COUNTED:
            return True
        figures = struct.pack(_FORMAT, *(self.tally + [self.best]))
        return self._store.put(self._key, figures + ending)
