"""What a game hands to the shell: its package's game.py sets `GAME` to one of these."""

from __future__ import annotations

from firmware import modules
from firmware.record import SOLO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.record import Record
    from firmware.rng import Rng
    from firmware.rules import Opponent, Rules
    from firmware.view import View


def later(module: str, name: str) -> Callable[..., Any]:
    """Stands for a class, whose module is loaded only if an instance is ever wanted."""
    return lambda *arguments: getattr(modules.load(module), name)(*arguments)


class Game:
    """Only `rules` and `view` are required.

    modes:        The first is the default. COMPUTER needs an `opponent`, which also gives hints.
    setup:        Makes the bytes that `rules` starts from, given the mode and random numbers.
    blank_setup:  Gives a record's setup without the part that people may make by hand.
    setup_view:   Where they make it. It is shown until the rules are `ready`.
    help:         A sentence a line.
    sides:        Whether the person may let the computer move first.
    tick_ms:      Makes the game real-time: the view's `tick` gives a move this often.
    score_text:   Shows `Rules.score`, in place of "{}".
    highest_wins: Whether a record is the highest score rather than the lowest winning one.
    """

    def __init__(
        self,
        rules: Callable[[bytes], Rules],
        view: type[View],
        *,
        modes: tuple[str, ...] = (SOLO,),
        opponent: Callable[[Rng], Opponent] | None = None,
        setup: Callable[[str, Rng], bytes] | None = None,
        blank_setup: Callable[[Record], bytes] | None = None,
        setup_view: Callable[..., View] | None = None,
        help: str = "",
        undo: bool = True,
        sides: bool = True,
        tick_ms: int = 0,
        score_text: str = "score",
        highest_wins: bool = False,
    ) -> None:
        self.rules = rules
        self.view = view
        self.modes = modes
        self.opponent = opponent
        self.setup = setup
        self.blank_setup = blank_setup
        self.setup_view = setup_view
        self.help = help
        self.undo = undo
        self.sides = sides
        self.tick_ms = tick_ms
        self.score_text = score_text
        self.highest_wins = highest_wins
