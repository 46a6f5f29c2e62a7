"""All that a maker's own game imports. Later versions add to these names and change none."""

from __future__ import annotations

from firmware import game
from firmware.game import Option
from firmware.memory.lifetimes import GAME, OPPONENT
from firmware.memory.modules import load
from firmware.model import rules
from firmware.model.record import COMPUTER, EASY, FRIEND, HARD, NORMAL, SOLO
from firmware.model.remembering import Remembering, RememberingSession
from firmware.model.rng import Rng
from firmware.model.rules import DRAW, FIRST, SECOND, Opponent
from firmware.ui import colours, shapes
from firmware.views.kit_views import NO_BUTTON, BoardView, ButtonView, PieceView, View
from hal.buttons import DOWN, LEFT, RIGHT, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

__all__ = [
    "COMPUTER",
    "DOWN",
    "DRAW",
    "EASY",
    "FIRST",
    "FRIEND",
    "HARD",
    "LEFT",
    "LOST",
    "MOVES",
    "NORMAL",
    "NO_BUTTON",
    "RIGHT",
    "SECOND",
    "SOLO",
    "UP",
    "WON",
    "A",
    "BoardView",
    "ButtonView",
    "Game",
    "Opponent",
    "Option",
    "PieceView",
    "Rules",
    "Search",
    "View",
    "colours",
    "shapes",
]

WON, LOST = FIRST, SECOND  # As a game for one sees them.
MOVES = (UP, DOWN, LEFT, RIGHT, A, NO_BUTTON)  # Those of a ButtonView.


class Rules(rules.Rules, Remembering):
    """Write `start`, `play`, and `legal` or `moves`. The same moves must lead to one position."""

    def __init__(self, setup: bytes, **options: str) -> None:
        self._dice = Rng(int.from_bytes(self._recall(setup), "big"))
        self.start(**options)

    def start(self) -> None:
        """Set up a new game. Give it a keyword argument, with a default, for each option."""

    def legal(self, move: int) -> bool:
        return move in self.moves() if hasattr(self, "moves") else super().legal(move)

    def _lists_moves(self) -> bool:
        """Then asking `legal` about many moves would make that list for each."""
        return type(self).legal is Rules.legal and hasattr(self, "moves")

    def random(self, limit: int) -> int:
        """From 0 to limit - 1. It gives the same numbers again when a saved game is replayed."""
        return self._dice.below(limit)


def Search(rng: Rng) -> Opponent:  # noqa: N802 (it stands for the class, which few games need)
    """The opponent for rules that have `moves` and `worth`."""
    return load("firmware.model.search", OPPONENT).Searcher(rng)


class Game(game.Game):
    """game.py sets `GAME` to one of these."""

    session = RememberingSession

    def __init__(
        self,
        rules: type[Rules],
        view: type[View | BoardView],
        *,
        help: str = "",
        tick_ms: int = 0,
        undo: bool = True,
        score_text: str = "score",
        score_ms: int = 0,
        highest_wins: bool = False,
        modes: tuple[str, ...] = (SOLO,),
        opponent: Callable[[Rng], Opponent] | None = None,
        options: tuple[Option, ...] = (),
    ) -> None:
        if COMPUTER in modes and not opponent:
            raise ValueError("the COMPUTER mode needs an opponent")
        for method in ("moves", "worth") if opponent is Search else ():
            if not hasattr(rules, method):
                raise ValueError(f"Search needs the rules to have {method}()")
        if not hasattr(rules, "moves") and isinstance(view, type) and issubclass(view, PieceView):
            raise ValueError("a PieceView needs the rules to have moves()")
        super().__init__(
            rules,
            view,
            setup=_seed,
            help=help,
            tick_ms=tick_ms,
            undo=undo,
            score_text=score_text,
            highest_wins=highest_wins,
            modes=modes,
            opponent=opponent,
            options=tuple(options),
        )
        if score_ms:
            load("firmware.ui.stopwatch", GAME).show_as_time(self, score_ms)


def _seed(mode: str, rng: Rng) -> bytes:
    return bytes([rng.below(256) for _ in range(3)])
