"""A game's help."""

from __future__ import annotations

from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.game import Game
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage
    from firmware.ui.canvas import Canvas

_ROOMY = 42  # The least side of a panel on which no board scrolls.


class Help(Page):
    name = heading = "help"

    def __init__(self, stage: Stage, arcade: Arcade) -> None:
        super().__init__(stage, _lines(stage.canvas, arcade.game))


def _lines(canvas: Canvas, game: Game) -> Iterator[str]:
    """One at a time: a board is slow to find them, and a worn heap has no block for them all."""
    own, texts = game.help, canvas.help
    a, b, _, own_b = canvas.button_names
    pausing = ""
    if getattr(game, "uses_b", False):
        pausing, b = "pause_keys" if b == own_b else "pause_key", own_b
    built_in = texts.get(own)
    for line in (built_in or own).split("\n"):
        yield canvas.say(line.replace("[B]", b))
    if built_in:  # It also explains how it looks on this panel.
        windowed = min(canvas.width, canvas.height) < _ROOMY and not canvas.wide
        for legend in ["_mono" if canvas.mono else "_colour"] + ["_window"] * windowed:
            yield canvas.say((texts.get(own + legend) or "").replace("[B]", b))
    elif a != "A" and "[" not in own and own:  # It may speak of A and B.
        yield texts["help_names"].format(a, b)
    yield canvas.say(pausing or texts["help_controls"])


SCREEN = Help
