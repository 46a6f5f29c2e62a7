"""The ways into a match. Each gives the route that leads there.

None of them asks, as a script wants. A player comes to them through the door.
"""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.games import BUILT_IN
from firmware.memory.modules import load
from firmware.memory.pieces import Numbers, copy_of
from firmware.model.match import Match
from firmware.model.options import check_record, levels_at, new_record
from firmware.model.record import COMPUTER, LINK, PUZZLE
from firmware.saves.records import unpack
from firmware.saves.store import CAPACITY
from firmware.shell.door import let_go
from firmware.shell.routes import CALLING, PLAY, REFUSAL, WHOLE_FRAME, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.record import Record
    from firmware.shell.arcade import Arcade

_NO_LINE = "this console has no line to another"


def start_match(arcade: Arcade, name: str, options: dict[str, str]) -> Route:
    """`options` may hold its mode, level and side, and the game's own."""
    if options.get("mode") == PUZZLE:
        return load("firmware.shell.puzzle_routes").start_puzzle(arcade, name, options)
    let_go(arcade, "game:" + name)
    if options.get("mode") == LINK:
        return Route(CALLING, options, game=name) if arcade.has_line else Route(REFUSAL, _NO_LINE)
    return Route(PLAY, game=name, work=_starting(arcade, options))


def resume_match(arcade: Arcade, name: str, key: str = "") -> Route:
    store = arcade.store
    arcade.save()
    store.refresh()
    key = key or _key_of(arcade, name)
    record = unpack(store.values.get(key, b""), Numbers())
    if not record and name in arcade.names:
        return Route(REFUSAL, f"no game of {name} was left unfinished")
    if record and record.peer and not arcade.has_line:
        return Route(REFUSAL, _NO_LINE)
    let_go(arcade, key)
    return Route(PLAY, game=name, work=_opening(arcade, record, key))


def _key_of(arcade: Arcade, name: str) -> str:
    """Of the game's unfinished match, or of this end's half if two linked windows keep it."""
    own, store = f"game:{name}:{arcade.line_side}", arcade.store
    if own in store.values and own in load("firmware.peer.halves").halves(store, name).values():
        return own
    return "game:" + name


def open_match(arcade: Arcade, record: Record) -> Route:
    """From a slot or a file."""
    copy = record.copy(copy_of(record.moves))
    copy.check = record.check
    copy.peer = b""  # A linked match goes on only from the saves.
    let_go(arcade, "game:" + record.game)
    return Route(PLAY, game=record.game, work=_opening(arcade, copy, ""))


def _starting(arcade: Arcade, options: dict[str, str]) -> Iterator[int]:
    record = new_record(arcade.game, arcade.name, options, arcade.rng)
    if arcade.game.session:
        load("firmware.saves.progress").recall(arcade.store, record)
    yield WHOLE_FRAME
    match = Match(arcade.game, record)
    match.changed = True
    arcade.adopt(match).options = options
    _fit_level(arcade)
    _note_latest(arcade)


def _opening(arcade: Arcade, record: Record | None, key: str, strict: bool = True) -> Iterator[int]:
    """`key` is where it is continued from, unless it comes from a slot or a file."""
    assert record

    def anyway() -> Route:
        return Route(PLAY, game=record.game, work=_opening(arcade, record, key, False))

    if record.game in BUILT_IN:
        check_record(arcade.game, record)
        try:
            match = Match(arcade.game, record)
        except ValueError as error:
            raise RefusedError(str(error)) from None
        yield from match.seek(len(record.moves))
    else:
        replaying = load("firmware.shell.added_match").replaying
        match = yield from replaying(arcade, record, anyway if strict else None)
    match.opened = not key
    match.changed = not (key or match.rules.result)
    match.resumed = True
    session = arcade.adopt(match)
    session.key = key or session.key
    _fit_level(arcade)
    _note_latest(arcade)


def _fit_level(arcade: Arcade) -> None:
    """A match from a faster console keeps its level, but is played here at the best there is."""
    session, levels = arcade.current(), levels_at(arcade.game, arcade.speed)
    record = session.match.record
    if record.mode == COMPUTER and record.level in arcade.game.levels[len(levels) :]:
        session.level = levels[-1]
        session.options = dict(session.options, level=session.level)
        if not session.over():
            session.match.assist()
            arcade.store.notice = "too_slow"


def _note_latest(arcade: Arcade) -> None:
    """For the menu after power-on. It matters only beside another game, and needs room to spare."""
    store, name = arcade.store, arcade.name
    others = [other for other in arcade.names if other != name and "game:" + other in store.values]
    if others and ("latest" in store.values or store.size() < CAPACITY // 2):
        store.put("latest", name.encode())
