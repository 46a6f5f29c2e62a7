"""The ways into a match. Each gives the route that leads there."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.games import BUILT_IN
from firmware.memory.modules import load
from firmware.memory.pieces import Numbers, copy_of
from firmware.model.match import Match
from firmware.model.record import LINK
from firmware.saves.records import unpack
from firmware.shell.routes import CALLING, PLAY, REFUSAL, WHOLE_FRAME, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.record import Record
    from firmware.shell.arcade import Arcade

_NO_LINE = "this console has no line to another"


def start_match(arcade: Arcade, name: str, options: dict[str, str]) -> Route:
    """`options` may hold its mode, level and side, and the game's own."""
    if options.get("mode") == LINK:
        return Route(CALLING, options, game=name) if arcade.has_line else Route(REFUSAL, _NO_LINE)
    return Route(PLAY, game=name, work=_starting(arcade, options))


def resume_match(arcade: Arcade, name: str) -> Route:
    arcade.save()
    record = unpack(arcade.store.values.get("game:" + name, b""), Numbers())
    if not record and name in arcade.names:
        return Route(REFUSAL, f"no game of {name} was left unfinished")
    if record and record.peer and not arcade.has_line:
        return Route(REFUSAL, _NO_LINE)
    return Route(PLAY, game=name, work=_opening(arcade, record, False))


def open_match(arcade: Arcade, record: Record) -> Route:
    """From a slot or a file."""
    copy = record.copy(copy_of(record.moves))
    copy.check = record.check
    copy.peer = b""  # A linked match goes on only from the saves.
    return Route(PLAY, game=record.game, work=_opening(arcade, copy, True))


def _starting(arcade: Arcade, options: dict[str, str]) -> Iterator[int]:
    record = arcade.game.new_record(arcade.name, options, arcade.rng)
    yield WHOLE_FRAME
    match = Match(arcade.game, record)
    match.changed = True
    arcade.adopt(match).options = options


def _opening(
    arcade: Arcade, record: Record | None, opened: bool, strict: bool = True
) -> Iterator[int]:
    assert record

    def anyway() -> Route:
        return Route(PLAY, game=record.game, work=_opening(arcade, record, opened, False))

    if record.game in BUILT_IN:
        try:
            match = Match(arcade.game, record)
        except ValueError as error:
            raise RefusedError(str(error)) from None
        yield from match.seek(len(record.moves))
    else:
        replaying = load("firmware.shell.added_match").replaying
        match = yield from replaying(arcade, record, anyway if strict else None)
    match.opened = opened
    match.changed = opened and not match.rules.result
    match.resumed = True
    arcade.adopt(match)
