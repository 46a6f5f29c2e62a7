"""What the shell needs from a screen."""

from __future__ import annotations

from firmware.ui.colours import GREY
from firmware.ui.font import HEIGHT
from firmware.ui.label import Label
from hal.buttons import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.shell.shell import Shell
    from firmware.ui.canvas import Part


WHOLE_FRAME = 1 << 28  # As the lines that a task yields, this ends the frame.


class Screen:
    name = ""
    patience_ms = 180_000  # How long it stays up when left alone.
    dimmed = False
    real_time = False  # Then a held arrow does not repeat, and no moment is quiet.
    thought: Iterator[int] | None = None  # Work for the shell to do between frames.

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.canvas = shell.canvas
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

    def update(self, ms: int) -> None:
        for part in self.parts:
            part.draw(ms)

    def press(self, button: int) -> None:
        pass

    def click(self, x: int, y: int) -> None:
        self.press(A)

    def leave(self) -> None:
        """Another screen is taking over, perhaps only for a while."""

    def abandon(self) -> None:
        """Nobody has touched a button for `patience_ms`."""
        self.shell.arcade.show("attract")


class Loading(Screen):
    name = "loading"

    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell)
        self._title = title

    def paint(self) -> None:
        canvas = self.canvas
        label = Label(canvas, 0, (canvas.height - HEIGHT) // 2, canvas.width)
        fits = canvas.measure(self._title + "...") <= canvas.width
        label.set(self._title * fits + "...", GREY)
        label.draw(0)
