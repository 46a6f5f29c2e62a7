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
        # Never joined: a worn heap has no block for the whole of a help in Russian.
        built_in = texts.get(own)
        lines = (built_in or own).split("\n")
        if built_in:  # It also explains how it looks on this panel.
            windowed = min(canvas.width, canvas.height) < _ROOMY and not canvas.wide
            for legend in ["_mono" if canvas.mono else "_colour"] + ["_window"] * windowed:
                lines.append(texts.get(own + legend) or "")
        a, b, _, own_b = canvas.button_names
        pausing = texts["help_controls"]
        if getattr(arcade.game, "uses_b", False):
            pausing, b = canvas.say("pause_keys" if b == own_b else "pause_key"), own_b
        if not built_in and a != "A" and "[" not in own and own:  # It may speak of A and B.
            lines.append(texts["help_names"].format(a, b))
        lines = [line.replace("[B]", b) for line in lines] + [pausing]
        super().__init__(stage, *[canvas.say(line) for line in lines if line])


SCREEN = Help
