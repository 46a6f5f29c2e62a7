"""What a script or a host can read of a console."""

from __future__ import annotations

from binascii import crc32

from firmware.game import SIDES
from firmware.model.record import PUZZLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.shell import Shell

_ITEMS_A_PART = 3  # A line then fits the small holes that a full heap has left.


def state_of(shell: Shell) -> dict[str, Any]:
    stage, screen, play = shell.stage, shell.router.screen, shell.router.play
    frame = 0
    for colour in stage.palette:
        frame = crc32(colour.to_bytes(3, "big"), frame)
    for row in stage.canvas.display.rows():
        frame = crc32(row, frame)
    state: dict[str, Any] = {
        "screen": screen.name,
        "selected": screen.selection(),
        "game": (shell.arcade.idle if screen.name == "idle" else shell.arcade.name) or None,
        "notice": stage.notice,
        "error": screen.error,
        "busy": shell.busy(),
        "sounds": list(stage.sound.begun or ()),
        "frame": frame,
    }
    for key in ("cursor", "board", "result", "turn", "moves", "mode", "level"):
        state[key] = None
    if play:
        match, view = play.match, play.view
        state["cursor"] = list(view.cursor) if view.cursor else None
        state["board"] = view.board()
        state["result"] = match.rules.result
        state["turn"] = SIDES[match.rules.turn]
        state["moves"] = match.record.skipped + len(match.movers) + match.unrecorded
        state["mode"] = PUZZLE if play.session.puzzle else match.record.mode
        state["level"] = match.record.level
    return state


def state_in_parts(shell: Shell) -> Iterator[Any]:
    """For a host's short lines: a few keys at a time, and then a few of the board's rows."""
    state = state_of(shell)
    board = state["board"] or []
    state["board"] = state["board"] and []
    while state:
        yield {key: state.pop(key) for key in sorted(state)[:_ITEMS_A_PART]}
    for top in range(0, len(board), _ITEMS_A_PART):
        yield board[top : top + _ITEMS_A_PART]
