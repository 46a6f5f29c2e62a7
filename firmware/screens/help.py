"""A game's help."""

from __future__ import annotations

from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage


class Help(Page):
    name = heading = "help"

    def __init__(self, stage: Stage, arcade: Arcade) -> None:
        texts, own = stage.canvas.help, arcade.game.help
        takes_b = getattr(arcade.game, "uses_b", False)
        controls = stage.canvas.say("pause_keys") if takes_b else texts["help_controls"]
        super().__init__(stage, texts.get(own, own) + "\n" + controls)


SCREEN = Help
