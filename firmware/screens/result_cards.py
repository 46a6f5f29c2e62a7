"""How a result looks on a panel that shows one thing at a time. No other panel loads this."""

from __future__ import annotations

from firmware.ui.card import Card
from firmware.ui.colours import GREY, WHITE
from firmware.ui.pictures import picture_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.result import Result
    from firmware.ui.canvas import Canvas


class Cards(Card):
    """The first choice has its turn early. The arrows bring the others at once."""

    _offered: int | None = None

    def __init__(
        self, canvas: Canvas, left: int, width: int, result: Result, choices: list[str]
    ) -> None:
        super().__init__(canvas, left, 0, width, canvas.height)
        self._left, self._width = left, width
        self._choices, self._picture = choices, result.picture
        told = [(result.verdict, result.ink)] + result.details + [(canvas.say("game_over"), GREY)]
        self.pages = told[:2] + [("", WHITE)] + told[2:]

    def turn_to(self, page: int) -> int:
        """Gives how long it takes to read."""
        text, ink = self.pages[page]
        if text:
            self._offered = None
            self.set(self._picture, text, ink)
        else:
            self.offer(0, True)
        return self.reading_ms()

    def offer(self, chosen: int, asked: bool = False) -> None:
        if asked:
            self._offered, key = chosen, self._choices[chosen]
            self.set(picture_of(key), "<" + self._canvas.say(key) + ">")

    def at(self, x: int, y: int) -> int | None:
        """The choice that a click means: at either side, the one before or after."""
        if x < self._left:
            return None
        if self._offered is None:
            return 0
        x -= self._left
        return self._offered + (4 * x >= 3 * self._width) - (4 * x < self._width)

    def shows(self, choice: int) -> bool:
        return choice == self._offered
