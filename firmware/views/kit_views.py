"""The views that a maker's game builds on. Each is drawn again whenever it may have changed."""

from __future__ import annotations

from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.ui.colours import BLACK
from firmware.views import board_view, view
from hal.buttons import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NO_BUTTON = A + 1
_MOST_WAITING = 2  # Enough for a quick U-turn; more would feel like lag.


class View(view.View):
    """Write `refresh`, which draws on `canvas`."""

    def update(self, ms: int) -> None:
        super().update(ms)
        if self._outdated:
            self._outdated = False
            self.refresh()


class BoardView(board_view.BoardView):
    """A grid with a cursor, which starts on `cursor` and plays its cell on A."""

    legal_only = False  # Whether the cursor keeps to the cells that may be played.
    _picker: Any = None
    _laid_out_for: tuple[object, object] | None = None  # The looks and the palette.

    def arrange(self) -> None:
        layout = load("firmware.views.kit_layout").KitLayout(self)
        layout.marks = bool(self._picker)
        layout.arrange(self.looks)
        self._spans = self.canvas.wide and not layout.wide
        self._laid_out_for = tuple(self.looks), self.canvas.palette

    def update(self, ms: int) -> None:
        """After any input, and with each blink for what changes by itself."""
        lit = self.lit
        super().update(ms)
        if self._outdated or (lit != self.lit and not self.match.game.tick_ms):
            self._outdated = False
            self.refresh()

    def draw(self, ms: int) -> None:
        laid = self._laid_out_for
        if laid and (laid[0] != tuple(self.looks) or laid[1] is not self.canvas.palette):
            side, grid = len(self._shown) > len(self.parts), self.grids[0]
            self.canvas.fill(grid.x, grid.y, grid.width, grid.height, BLACK)
            self.parts, self.side_parts = [], []
            self.lay_out()
            self.paint(side)
        super().draw(ms)

    def press(self, button: int) -> int | None:
        if button == A or not (self.legal_only and self.cursor):
            return super().press(button)
        load("firmware.views.hopping", GAME).hop(self, board_view.STEPS[button])
        return None

    def describe(self) -> None:
        """Every refresh ends here."""
        super().describe()
        persons_turn = not (self.rules.result or self.match.computer_to_move() or self.caption)
        if self.legal_only and self.cursor and persons_turn:
            load("firmware.views.hopping", GAME).hop(self, (0, 0))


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


class PieceView(BoardView):
    """A or a click picks a piece, and then its target. Their move is `piece * cells + target`."""

    picked: int | None = None

    def lay_out(self) -> None:
        self._picker = self._picker or load("firmware.views.picker", GAME).Picker(self)
        super().lay_out()

    def describe(self) -> None:
        self._picker.add_marks()
        super().describe()

    def press(self, button: int) -> Any:
        return self._picker.choose(super().press(button))

    def click(self, x: int, y: int) -> Any:
        return self._picker.choose(super().click(x, y))

    def back_out(self) -> Any:
        return self._picker.put_back()

    def played(self, move: int) -> None:
        self._picker.played(move)
        super().played(move)

    def suggest(self, move: int) -> None:
        self._picker.suggest(move)

    def aim(self, move: int) -> None:
        self.animate(self._picker.hover(move))
