"""A game's help."""

from __future__ import annotations

from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

_ROOMY = 42  # The least side of a panel on which no board scrolls.


class Help(Page):
    name = heading = "help"

    def __init__(self, stage: Stage, arcade: Arcade) -> None:
        canvas, own = stage.canvas, arcade.game.help
        texts = canvas.help
        lines = [texts.get(own) or own]
        if lines[0] != own:  # A built-in game also explains how it looks on this panel.
            windowed = min(canvas.width, canvas.height) < _ROOMY and not canvas.wide
            for legend in ["_mono" if canvas.mono else "_colour"] + ["_window"] * windowed:
                lines.append(texts.get(own + legend) or "")
        takes_b = getattr(arcade.game, "uses_b", False)
        lines.append(canvas.say("pause_keys") if takes_b else texts["help_controls"])
        super().__init__(stage, "\n".join(lines))


SCREEN = Help
