"""A game's `saved`, as it is stored and as a match's setup holds it: a snapshot of plain data."""

from __future__ import annotations

from binascii import crc32

from firmware.memory.modules import load
from firmware.memory.pieces import Bytes
from firmware.model.record import COUNTED, RECALLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.model.record import Record
    from firmware.saves.store import Store

MOST_SAVED = 512  # Bytes. The game's match and each slot hold them again.


class _Holder:
    __module__ = "-"  # No game's, so it holds nothing that a change to the game could spoil.

    def __init__(self, saved: Any) -> None:
        self.saved = saved


def packed(saved: Any) -> bytes:
    """Raises ValueError with words for the maker."""
    try:
        if not isinstance(saved, dict):
            raise ValueError("it is no dict")
        snapshot = load("firmware.saves.snapshot.writer").snapshot_of(_Holder(saved))
        if len(snapshot) > MOST_SAVED:
            raise ValueError(f"it takes {len(snapshot)} bytes")
    except ValueError as error:
        cure = f"keep up to {MOST_SAVED} bytes of numbers, text, lists and dicts in it"
        raise ValueError(f"self.saved cannot be stored, since {error}; {cure}") from None
    return snapshot.read() if saved else b""


def unpacked(value: bytes) -> Any:
    """Raises ValueError for bytes that `packed` did not give."""
    holder = _Holder({})
    if value:
        load("firmware.saves.snapshot.reader").restore(holder, Bytes(value))
    if not isinstance(holder.saved, dict):
        raise ValueError("the setup is not one of this game's")
    return holder.saved


def recall(store: Store, record: Record) -> None:
    """Add to a new match's setup all that is remembered of its game."""
    best = load("firmware.saves.scores").best_of(store, record)
    saved = store.get("saved:" + record.game) or b""
    if best or saved:
        record.setup += RECALLED.encode() + best.to_bytes(2, "big") + saved


def set_aside_if_old(store: Store, record: Record, saved: Any) -> None:
    """A match from a slot or a file must not take back what has been remembered since."""
    stored = unpacked(store.get("saved:" + record.game) or b"")
    if stored != (unpacked(_first_saved(record)) if saved is None else saved):
        _set_aside(store, record)


def keep(session: Any, store: Store, saved: Any) -> bool:
    """False if there is no room. `saved` is None if an undo has gone back to before its use."""
    record = session.match.record
    key = "saved:" + record.game
    with store.lock:
        store.refresh()
        if record.notes & COUNTED or session.key in store.foreign:
            return True
        if crc32(store.get(key) or b"") not in (0, session.stored):  # By another window.
            _set_aside(store, record)
            return True
        try:
            value = _first_saved(record) if saved is None else packed(saved)
        except ValueError as error:
            session.fault = error
            return True
        fits = store.put(key, value or None)
    if fits:
        session.stored = crc32(value)
    return fits


def _first_saved(record: Record) -> bytes:
    return record.setup.partition(RECALLED.encode())[2][2:]


def _set_aside(store: Store, record: Record) -> None:
    record.notes |= COUNTED
    store.notice = "not_counted"
