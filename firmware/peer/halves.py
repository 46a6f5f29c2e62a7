"""Two linked windows may share their saves, and each has its own half of the match to keep there.

The half that is stored first takes the game's key. The other adds its end of the line to that, and
so is found by the same end when the match is continued.
"""

from __future__ import annotations

from struct import unpack_from

from firmware.peer.statements import KEPT
from firmware.saves.records import read_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.match import Match
    from firmware.saves.store import Store
    from firmware.shell.arcade import Arcade

_ENDS = (":0", ":1")


def halves(store: Store, name: str, number: int | None = None) -> dict[int, str]:
    """The key of each side's half, if the game's stored match is linked and has this number."""
    keys: dict[int, str] = {}
    for end in ("",) + _ENDS:
        key = "game:" + name + end
        record = read_start(store.values.get(key))[0]
        its = unpack_from(KEPT, record.peer)[0] if record and record.peer else -1
        if record and its >= 0 and number in (None, its):
            number, keys[record.side] = its, key
        elif not end:
            break
    return keys


def adopt_half(arcade: Arcade, match: Match, number: int) -> None:
    """Begin a linked match, and store it before the other window can take the same key."""
    store, session = arcade.store, arcade.adopt(match)
    with store.lock:
        store.refresh()
        keys = halves(store, match.record.game, number)
        for end in _ENDS:  # A second half is of no use once its first has been let go.
            if session.key + end in store.values and session.key + end not in keys.values():
                store.drop(session.key + end)
        if keys:
            session.key = keys.get(match.record.side) or session.key + _ENDS[arcade.line_side]
            store.foreign.discard(session.key)
        session.save()
