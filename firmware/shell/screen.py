"""What the shell needs from a screen."""

from __future__ import annotations

from firmware.shell.routes import ATTRACT, Route
from hal.buttons import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.stage import Stage
    from firmware.ui.canvas import Part


class Screen:
    """Its methods answer with where to go next, or with None to stay."""

    name = ""
    patience_ms = 180_000  # How long it stays up when left alone.
    dimmed = False
    quiet = False  # Whether the panel may flicker on arrival, for the sake of writing the saves.
    real_time = False  # Then a held arrow does not repeat, and no moment is quiet.
    due_ms = (
        1000  # From this frame's start to when it wants the next, if that is sooner than usual.
    )
    thought: Iterator[int] | None = None  # Work for the shell to do between frames.
    error: str | None = None  # What an error screen says.
    refusal = False  # Whether that is a request turned down, rather than a fault.

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.canvas = stage.canvas
        self.parts: list[Part] = []

    def busy(self) -> bool:
        """Whether something will happen with no further input."""
        return False

    def selection(self) -> str | None:
        """What A would choose, for scripts."""
        return None

    def paint(self) -> None:
        """The panel has been cleared."""
        for part in self.parts:
            part.paint()

    def update(self, ms: int) -> Route | None:
        for part in self.parts:
            part.draw(ms)
        return None

    def press(self, button: int) -> Route | None:
        return None

    def click(self, x: int, y: int) -> Route | None:
        return self.press(A)

    def wheel(self, arrow: int) -> Route | None:
        return None

    def leave(self) -> None:
        """Another screen is taking over, perhaps only for a while."""

    def bookmark(self) -> Any:
        """What `reopen` needs. Unless that is None, the screen is dropped while it is covered."""
        return None

    def reopen(self, bookmark: Any) -> None:
        """It has been made again, and is to be as it was left."""

    def abandon(self) -> Route | None:
        """Nobody has touched a button for `patience_ms`."""
        return Route(ATTRACT)
