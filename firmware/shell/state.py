"""What a script or a host can read of a console."""

from __future__ import annotations

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.shell import Shell


def state_of(shell: Shell) -> dict[str, Any]:
    arcade, display = shell.arcade, shell.console.display
    colours = b"".join(colour.to_bytes(3, "big") for colour in shell.palette)
    state: dict[str, Any] = {
        "screen": shell.screen.name,
        "selected": shell.screen.selection(),
        "game": arcade.name or None,
        "notice": shell.notice,
        "error": shell.error,
        "busy": shell.busy(),
        "sounds": list(shell.sound.begun or ()),
        "frame": crc32(display.snapshot(), crc32(colours)),
    }
    for key in ("cursor", "board", "result", "turn", "moves", "mode", "level"):
        state[key] = None
    if arcade.play:
        match, view = arcade.play.match, arcade.play.view
        state["cursor"] = list(view.cursor) if view.cursor else None
        state["board"] = view.board()
        state["result"] = match.rules.result
        state["turn"] = ("first", "second")[match.rules.turn]
        state["moves"] = len(match.movers)
        state["mode"] = match.record.mode
        state["level"] = match.record.level
    return state
