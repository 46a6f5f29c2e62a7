"""The console keeps one unfinished match of each game, and asks before it loses unsaved moves."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.shell.shell import Shell

SLOTS = ("slot:1", "slot:2", "slot:3")


def guard(shell: Shell, name: str, action: Callable[[], None]) -> None:
    """Do something that replaces this game's match."""
    if would_lose(shell, name):
        shell.show("confirm.Confirm", "ask_discard", action)
    else:
        action()


def would_lose(shell: Shell, name: str) -> bool:
    arcade, store = shell.arcade, shell.store
    arcade.keep()
    record = store.load("game:" + name)
    if arcade.play and arcade.name == name and arcade.play.match.unkept:
        record = arcade.play.match.record
    if not record or not record.moves or record == arcade.filed:
        return False
    return all(record != store.load(slot) for slot in SLOTS)
