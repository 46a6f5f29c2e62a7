"""Migrates a record with no check, whose moves were made when sets had Python's own order."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.model.match import Match
from firmware.saves.snapshot import ordered
from firmware.saves.snapshot.comparing import agrees
from firmware.saves.snapshot.writer import fold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.game import Game
    from firmware.model.record import Record


def migrated(game: Game, record: Record) -> Record:
    """It keeps its moves if the order is of no consequence, and otherwise its position."""
    sets = ordered(set)
    sets.as_python = True
    try:
        old = _replayed(game, record.copy(record.moves))
        if not old:
            return record
        old.fold()
        record.check = old.record.check
        fold(old)
    except ValueError:  # With no snapshot to be had, the check must do.
        return record
    finally:
        sets.as_python = False
    folded, old = old.record, None
    folded.check = record.check
    new = _replayed(game, record)
    return record if new and agrees(record.check or 0, new.rules) else folded


def _replayed(game: Game, record: Record) -> Match | None:
    try:
        match = Match(game, record)
        for _ in match.seek(len(record.moves)):
            pass
    except RefusedError:
        return None
    return match
