"""The console keeps one unfinished match of each game, and asks before it loses unsaved moves."""

from __future__ import annotations

from firmware.saves.log import checksum
from firmware.saves.records import read_start
from firmware.shell.routes import CONFIRM, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.shell.arcade import Arcade

SLOTS = ("slot:1", "slot:2", "slot:3")


def guard(arcade: Arcade, name: str, action: Callable[[], Route]) -> Route:
    """Do something that replaces this game's match."""
    return Route(CONFIRM, "ask_discard", action) if would_lose(arcade, name) else action()


def would_lose(arcade: Arcade, name: str) -> bool:
    arcade.save()
    store, session = arcade.store, arcade.session
    value = store.values.get("game:" + name)
    if session and arcade.name == name and not session.fits:
        value = store.packer.packed(session.match.record)
    record, moves_at = read_start(value)
    if not value or not record or (moves_at == len(value) and not record.skipped):
        return False
    in_slots = [store.values.get(slot) for slot in SLOTS]
    return value not in in_slots and checksum(value.pieces) != arcade.in_file
