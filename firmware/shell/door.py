"""The one door to every loss. It sees the saves as they are now, and asks.

A match that is being played never passes here: its session writes only over what this window has
stored itself, or has `let_go`.
"""

from __future__ import annotations

from firmware.model.record import HANDMADE
from firmware.saves.log import checksum
from firmware.saves.records import count_moves, read_start
from firmware.shell.routes import CONFIRM, MENU, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.memory.pieces import Bytes
    from firmware.shell.arcade import Arcade

    Loss = tuple[str, int]  # The question, and a checksum of what it is about.

SLOTS = ("slot:1", "slot:2", "slot:3")
# A key's value makes way for another match, is saved over, or is deleted.
DISCARD, REPLACE, DELETE = "ask_discard", "ask_replace", "ask_delete"
UNSAVED = "ask_quit"  # What is only in memory is left behind.
# The match that is being played goes on, or is left, or is left with all else that is in memory.
STAYING, LEAVING, CLOSING = range(3)


def through(
    arcade: Arcade,
    action: Callable[[], Route | None],
    key: str = "",
    leaving: int = LEAVING,
    question: str = DISCARD,
    agreed: tuple[Loss, ...] = (),
) -> Route | None:
    """Do the action, once the player has agreed to all that it loses.

    A yes leads back here, since another window may have changed the saves meanwhile.
    """
    with arcade.store.lock:
        for loss in losses(arcade, key, leaving, question):
            if loss not in agreed:
                again = arcade, action, key, leaving, question, agreed + (loss,)
                return Route(CONFIRM, loss[0], through, *again)
        let_go(arcade, key)
        return action()


def quit_game(arcade: Arcade) -> Route | None:
    """A worn console restarts on its way to the menu."""
    return through(arcade, _to_menu, "", CLOSING if arcade.memory.worn else LEAVING)


def _to_menu() -> Route:
    return Route(MENU)


def losses(
    arcade: Arcade, key: str = "", leaving: int = LEAVING, question: str = DISCARD
) -> list[Loss]:
    """For `through`, and for a window or a page, which ask in their own way."""
    store, session = arcade.store, arcade.session
    arcade.save()
    store.refresh()
    found, value = [], store.values.get(key)
    if leaving and session and not session.fits:
        match = session.match
        played = store.packer.packed(match.record)
        own = key == session.key and key not in store.foreign
        if match.overlong or not own or _matters(arcade, played):
            found.append((UNSAVED, -1 if match.overlong else checksum(played.pieces)))
        if own:  # The saves hold no more than its beginning.
            value = None
    elif leaving == CLOSING and store.trouble and store.unsaved:
        found.append((UNSAVED, -1))
    if question == REPLACE and value == store.packer.packed(arcade.current().filed()):
        value = None
    if value is not None and (question != DISCARD or _matters(arcade, value)):
        found.append((question, checksum(value.pieces)))
    return found


def let_go(arcade: Arcade, key: str) -> None:
    """A session may write over this key's value, as it was last seen."""
    store = arcade.store
    store.foreign.discard(key)
    store.taken_over.pop(key, None)
    if key == store.refused:  # What was said of the last match does not hold for the next.
        store.refused = ""


def _matters(arcade: Arcade, value: Bytes) -> bool:
    """Whether a match has anything of a player's in it, and is in no slot or file."""
    record, moves_at = read_start(value)
    worked_on = not record or record.skipped or record.peer or record.notes & HANDMADE
    if record and not (worked_on or count_moves(value, record, moves_at)):
        return False
    in_slots = [arcade.store.values.get(slot) for slot in SLOTS]
    return value not in in_slots and checksum(value.pieces) != arcade.in_file
