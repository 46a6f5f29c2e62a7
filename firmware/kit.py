"""All that a maker's own game imports. Later versions add to these names and change none."""

from __future__ import annotations

from firmware import game
from firmware.game import Option
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.model import rules
from firmware.model.record import COMPUTER, EASY, FRIEND, HARD, NORMAL, SOLO
from firmware.model.remembering import Remembering, RememberingSession
from firmware.model.rng import Rng
from firmware.model.rules import DRAW, FIRST, SECOND, Opponent
from firmware.ui import colours, shapes
from firmware.views import board_view
from firmware.views.view import View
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
    "Rules",
    "View",
    "colours",
    "shapes",
]

WON, LOST = FIRST, SECOND  # As a game for one sees them.
NO_BUTTON = A + 1
MOVES = (UP, DOWN, LEFT, RIGHT, A, NO_BUTTON)  # Those of a ButtonView.
_MOST_WAITING = 2  # Enough for a quick U-turn; more would feel like lag.


class Rules(rules.Rules, Remembering):
    """Write `start`, `legal` and `play`. The same moves must always lead to the same position."""

    def __init__(self, setup: bytes, **options: str) -> None:
        self._dice = Rng(int.from_bytes(self._recall(setup), "big"))
        self.start(**options)

    def start(self) -> None:
        """Set up a new game. Give it a keyword argument, with a default, for each option."""

    def random(self, limit: int) -> int:
        """From 0 to limit - 1. It gives the same numbers again when a saved game is replayed."""
        return self._dice.below(limit)


class BoardView(board_view.BoardView):
    """A grid with a cursor, which starts on `cursor` and plays its cell on A."""

    legal_only = False  # Whether the cursor keeps to the cells that may be played.

    def press(self, button: int) -> int | None:
        if button == A or not (self.legal_only and self.cursor):
            return super().press(button)
        self._hop(board_view.STEPS[button])
        return None

    def describe(self) -> None:
        """Every refresh ends here."""
        super().describe()
        persons_turn = not (self.rules.result or self.match.computer_to_move() or self.caption)
        if self.legal_only and self.cursor and persons_turn:
            self._hop((0, 0))

    def _hop(self, step: tuple[int, int]) -> None:
        """To the nearest legal cell that way, or with no step, anywhere.

        Left and right prefer their own row, and up and down the next, so every cell is in reach.
        """
        assert self.cursor
        best: tuple[int, int, int] | None = None
        for cell in range(self.columns * self.rows):
            dx, dy = cell % self.columns - self.cursor[0], cell // self.columns - self.cursor[1]
            ahead = dx * step[0] + dy * step[1]
            if self.wraps:
                ahead %= self.columns if step[0] else self.rows
            if (ahead > 0 or step == (0, 0)) and self.rules.legal(cell):
                if step[0]:
                    rank = int(dy != 0), ahead + abs(dy), cell
                else:
                    rank = ahead if step[1] else abs(dx) + abs(dy), abs(dx), cell
                best = min(best or rank, rank)
        if best and best[2] != self.pointed():
            self.point(best[2])


class ButtonView(BoardView):
    """A board with no cursor, whose moves are the buttons. A real-time game gets one a tick."""

    cursor = None
    _waiting: tuple[int, ...] = ()

    def press(self, button: int) -> int | None:
        if not self.match.game.tick_ms:
            return button
        self._waiting = self._waiting[1 - _MOST_WAITING :] + (button,)
        return None

    def tick(self) -> int | None:
        waiting, self._waiting = self._waiting, self._waiting[1:]
        for move in waiting[:1] + (self.held, NO_BUTTON):
            if move is not None and self.rules.legal(move):
                return move
        return None


class Game(game.Game):
    """game.py sets `GAME` to one of these."""

    session = RememberingSession

    def __init__(
        self,
        rules: type[Rules],
        view: type[View],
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
