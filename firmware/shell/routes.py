"""Where a screen can say to go next. The router takes it there."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

WHOLE_FRAME = 1 << 28  # As the lines that a piece of work yields, this ends the frame.

STAY = 0  # The present screen, painted afresh.
BACK = 1  # The screen before. It may bring a function, and its arguments, for the route from there.
# These leave the game, and all the screens before.
TITLE, MENU = 2, 3
# These leave all the screens before.
GAME_MENU, PLAY, OVER, ERROR = range(4, 8)
# From these, BACK returns.
PAUSE, NEW_GAME, SAVE, OPEN, HELP, REPLAY, CONFIRM, REFUSAL = range(8, 16)
SETTINGS, SAVES, SELF_TEST, ATTRACT, CALLING, INVITED, REVIEW, PUZZLES = range(16, 24)


class Route:
    """A place, and the arguments for its screen.

    On the way there, the router loads `game` if one is named, and then does `work`, a generator
    that yields as an opponent does. Presses wait for both.
    """

    def __init__(
        self, place: int, *arguments: Any, game: str = "", work: Iterator[int] | None = None
    ) -> None:
        self.place = place
        self.arguments = arguments
        self.game = game
        self.work = work

    def take(self) -> tuple[int, tuple[Any, ...], str, Iterator[int] | None]:
        """Its parts. It lets go of them, since they may hold the screen that gave it."""
        parts = self.place, self.arguments, self.game, self.work
        self.arguments, self.work = (), None
        return parts
