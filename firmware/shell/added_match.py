"""Opens the match of an added game, whose code may have changed since that was stored."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.memory.modules import load
from firmware.model.match import Match
from firmware.model.options import check_record
from firmware.saves.snapshot import ordered
from firmware.saves.snapshot.comparing import is_as_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from firmware.model.record import Record
    from firmware.shell.arcade import Arcade
    from firmware.shell.routes import Route

_DIFFERS = "{} has changed, and this match would not be as it was left"


def replaying(
    arcade: Arcade, record: Record, anyway: Callable[[], Route] | None
) -> Generator[int, None, Match]:
    """Gives the match. Given an `anyway` to offer, it refuses one that comes out otherwise."""
    try:
        check_record(arcade.game, record)
        record = migrated(arcade, record)
        match = Match(arcade.game, record)
    except ValueError as error:
        raise RefusedError(str(error), "changed") from None
    try:
        yield from match.seek(len(record.moves))
    except RefusedError as error:
        raise RefusedError(str(error), "changed") from None
    if anyway and not is_as_left(match):
        raise RefusedError(_DIFFERS.format(record.game), "changed", anyway)
    record.check = None  # The code may have gained attributes since.
    match.fold()
    return match


def migrated(arcade: Arcade, record: Record) -> Record:
    """The order in which a record with no check walked its game's sets and dicts is a guess."""
    if record.check is None and record.moves and (ordered(set) or ordered(dict)):
        arcade.store.notice = "may_differ"
        if ordered(set):
            record = load("firmware.saves.snapshot.unchecked").migrated(arcade.game, record)
    return record
