"""Two windows may each go on with one match. Only the first to finish it counts it.

That one stores how the match began, as "ended", by which the other knows it for its own.
"""

from __future__ import annotations

from binascii import crc32

from firmware.saves.records import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.record import Record

_MOVES = 12


def beginning(record: Record) -> bytes:
    start = crc32(record.game.encode() + record.setup).to_bytes(4, "little")
    return start + bytes([move & 0xFF for move in record.moves[: _MOVES * (not record.skipped)]])


def note(taken_over: dict[str, bytes | None], ours: dict[str, bytes], ended: bytes) -> None:
    """Another window has changed these values of `ours`, and may have `ended` a match."""
    for key, value in ours.items():
        record = unpack(value) if key.startswith("game:") else None
        if record and (record.moves or record.skipped):
            taken_over.setdefault(key, beginning(record))
    for key, began in list(taken_over.items()):
        if began and ended and ended[: len(began)] == began[: len(ended)]:
            taken_over[key] = None
