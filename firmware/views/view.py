"""What the shell needs from a game's view: it turns input into moves, and draws the position."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.model.match import Match
    from firmware.model.rng import Rng
    from firmware.ui.canvas import Canvas, Part
    from firmware.ui.sound import Sound

BLINK_MS = 300
HANDOVER = "handover"  # The `screen` of a view that hides the board until a player presses A.


class View:
    """A view either lists `parts`, which draw themselves, or draws on `canvas` in `refresh`.

    On a wide panel, whatever is right of the board's square belongs in `side_parts`: the result
    takes its place when the game is over.
    """

    screen = "game"
    cursor: tuple[int, int] | None = None
    actions: tuple[str, ...] = ()  # For the pause menu. The first is also the extra button's.
    holding = False  # While set, the computer waits with its move.
    held: int | None = None  # The arrow that is down, when a real-time game ticks.
    illegal = "not_allowed"  # The words for a move that the rules refuse without saying why.
    caption: str | None = None  # Set while the game is stepped through, to show for its status.
    _outdated = False  # Whether input has come since it was refreshed. A maker's view heeds this.

    def __init__(self, canvas: Canvas, sound: Sound, match: Match, rng: Rng) -> None:
        self.canvas = canvas
        self.sound = sound
        self.match = match
        self.rules: Any = match.rules
        self.rng = rng
        self.parts: list[Part] = []
        self.side_parts: list[Part] = []
        self.animation: Iterator[int] | None = None
        self.lit = True  # Alternates, for whatever blinks.
        self._shown: list[Part] = []
        self._delay_ms = 0
        self._blink_ms = 0
        self.lay_out()

    def lay_out(self) -> None:
        """Make the parts for this panel."""

    def refresh(self) -> None:
        """Show the position as it now is, whatever it was before."""
        raise NotImplementedError("the view needs refresh()")

    def press(self, button: int) -> int | None:
        """Take an arrow or A. A move that is returned is made if it is legal, or else refused."""
        return None

    def click(self, x: int, y: int) -> int | None:
        return None

    def back_out(self) -> bool:
        """B gives up a move that is half made. False if there is none, and then B pauses."""
        return False

    def tick(self) -> int | None:
        """The next move of a real-time game."""
        return None

    def played(self, move: int) -> None:
        """A move has been made."""
        self.refresh()

    def aim(self, move: int) -> None:
        """The computer has chosen a move, which is made when any animation is over."""

    def suggest(self, move: int) -> None:
        """Point at a hint."""

    def act(self, action: str) -> str | None:
        """Do one of `actions`, or give the words that refuse it."""
        return None

    def blink(self) -> None:
        """`lit` has changed."""

    def player_name(self, player: int) -> str:
        return "XO"[player]

    def board(self) -> list[str] | None:
        """The rows of what the player may see, for scripts."""
        return None

    def animate(self, steps: Iterator[int] | None) -> None:
        """Run a generator that yields the milliseconds to wait. Any earlier one ends at once."""
        for _ in self.animation or ():
            pass
        self.animation = steps
        self._delay_ms = 0

    def relight(self) -> None:
        """Start the blink again, so that a cursor is brightest when it has just moved."""
        self.lit = True
        self._blink_ms = 0
        self.blink()

    def paint(self, side: bool = True) -> None:
        """The panel has been cleared."""
        self.animate(None)
        self.rules = self.match.rules
        self._shown = self.parts + self.side_parts if side else self.parts
        for part in self.parts + self.side_parts:
            part.paint()
        self.refresh()
        self.relight()

    def update(self, ms: int) -> None:
        self._blink_ms += ms
        if self._blink_ms >= BLINK_MS:
            self._blink_ms = 0
            self.lit = not self.lit
            self.blink()
        if self.animation:
            self._delay_ms -= ms
            if self._delay_ms <= 0:
                try:
                    self._delay_ms = next(self.animation)
                except StopIteration:
                    self.animation = None

    def draw(self, ms: int) -> None:
        for part in self._shown:
            part.draw(ms)
