"""A maker's `self.saved` and `self.best`, which outlive a match.

What they were as a match began is a part of its setup, so its moves always lead to the same
position, whatever has been stored since. A linked match has no such part, and begins with neither.
"""

from __future__ import annotations

from binascii import crc32

from firmware.memory.modules import load
from firmware.model.record import RECALLED
from firmware.model.session import Session
from firmware.saves.snapshot import ordered, position_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.model.match import Match
    from firmware.saves.store import Store


class Remembering:
    """A game that sets either name before it has read it has a variable of its own by that name."""

    _recalled: tuple[int | None, Any] = None, None
    _remembered: Any = None  # `saved`, once it has been read.

    def _recall(self, setup: bytes) -> bytes:
        """Gives the rest of the setup."""
        own, found, recalled = setup.partition(RECALLED.encode())
        if found:
            saved = recalled[2:] and load("firmware.saves.progress").unpacked(recalled[2:])
            self._recalled = int.from_bytes(recalled[:2], "big") or None, saved
        return own

    if not TYPE_CHECKING:  # Properties would slow every assignment to `self` on a board.

        def __getattr__(self, name):
            if name == "best":
                return self._recalled[0]
            if name != "saved":
                raise AttributeError(name)  # More words would take each `hasattr` milliseconds.
            if self._remembered is None:
                self._remembered = self._recalled[1] or (ordered(dict) or dict)()
            return self._remembered


def saved_in(match: Match) -> Any:
    """None if the game has not used it."""
    position = position_of(match.rules)
    return None if getattr(position, "_remembered", None) is None else position.saved


def mark_of(saved: object) -> int:
    """Tells that it has changed, many times sooner than packing it would."""
    return crc32(repr(saved).encode())


class RememberingSession(Session):
    """Stores `saved` whenever it stores the match, if it has changed."""

    fault: ValueError | None = None  # Why it cannot be stored.

    def __init__(self, match: Match, store: Store) -> None:
        super().__init__(match, store)
        self.stored = crc32(store.get("saved:" + match.record.game) or b"")
        self._mark = mark_of(saved_in(match) if match.resumed else None)
        if match.opened and not match.rules.result:
            load("firmware.saves.progress").set_aside_if_old(store, match.record, saved_in(match))

    def save_due(self, ms: int, held: int) -> bool:
        """A game's mistake is raised here, in a frame, since saving also happens outside one."""
        if self.fault:
            raise self.fault
        return super().save_due(ms, held)

    def save(self) -> None:
        """`saved` goes first: after a power cut, the match can only come to the same again."""
        if self.match.changed:
            kept = self._keep_saved()
            super().save()
            if not (kept or self._keep_saved()):  # A match that has ended has made room.
                self.fits = False

    def _keep_saved(self) -> bool:
        match = self.match
        saved = saved_in(match)
        mark, replaying = mark_of(saved), len(match.movers) < len(match.record.moves)
        if not replaying and (mark != self._mark or (self._score_due and saved)):
            if not load("firmware.saves.progress").keep(self, self._store, saved):
                return False
            self._mark = mark
        return True
