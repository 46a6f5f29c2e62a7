"""The screen for a puzzle. A wrong move's refutation is played out, and then A takes it back."""

from __future__ import annotations

from firmware.model.puzzle_session import UNSETTLED
from firmware.screens.play import PlayScreen
from firmware.shell.routes import PAUSE, PUZZLES, Route
from hal.buttons import EXTRA, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.puzzle_session import PuzzleSession
    from firmware.views.board_view import BoardView

_LOOK_MS = 1200  # A notice may hide the whole board, so that is in full view for this long first.
_REMIND_MS = 4000


class PuzzlePlay(PlayScreen):
    session: PuzzleSession
    view: BoardView
    patience_ms = 900_000  # A long one takes a while to read out.
    _needed: int | None = None  # As the status line has it.
    _refuted_ms = 0  # Since the refutation ended, not counting while that is being said.

    def _make_view(self) -> None:
        super()._make_view()
        for grid in self.view.grids:
            grid.scroll((grid.columns - grid.across) // 2, (grid.rows - grid.down) // 2)
        number = self.session.puzzle
        self._tell(self.canvas.say("puzzle_task", number, self.session.puzzles.lengths[number - 1]))

    def actions(self) -> list[str]:
        return super().actions() + ["puzzles"]

    def act(self, action: str) -> Route | None:
        if action == "puzzles":
            return Route(PUZZLES)
        if action == "hint" and self.session.needed() <= 0:
            self._refuse("not_now")
            return None
        return super().act(action)

    def busy(self) -> bool:
        return not self._refuted() and (self.session.refuting or super().busy())

    def _refuted(self) -> bool:
        """Whether all that is left is to try again."""
        session = self.session
        return session.mistake is not None and not (session.refuting or self.view.animation)

    def paint(self) -> None:
        cell = self.view.pointed()
        super().paint()
        self.view.point(cell)  # A view with a caption would go to the last move.

    def leave(self) -> None:
        super().leave()
        self._refuted_ms = 0
        self._uncover()

    def press(self, button: int) -> Route | None:
        if self.session.mistake is None:
            return super().press(button)
        if button == B:
            self._sound.play("back")
            return Route(PAUSE)
        if button == EXTRA or (button == A and self._refuted()):
            return self.act("undo")
        if self._refuted():  # The arrows look round the board.
            self._uncover()
            self.view.press(button)
        return None

    def click(self, x: int, y: int) -> Route | None:
        if self.session.mistake is not None:
            return self.press(A)
        return super().click(x, y)

    def _play(self, move: int) -> None:
        self._uncover()
        self._aimed = False  # The cursor travels to each move of a refutation, whoever's it is.
        super()._play(move)

    def _admire(self, ms: int) -> None:
        if self.session.mistake is None:
            super()._admire(ms)

    def update(self, ms: int) -> Route | None:
        needed, say = self.session.needed(), self.canvas.say
        if needed > 0 and self.match.computer_to_move():
            needed = UNSETTLED  # With no caption, the view says whose turn it is.
        if needed != self._needed:
            self._needed = needed
            self.view.caption = say("to_go", needed) * (needed > 0) if needed else say("wrong")
            self.view.describe()
            if not needed:
                self._sound.play("refuse")
        if self._refuted() and not self.stage.notice:
            before, self._refuted_ms = self._refuted_ms, self._refuted_ms + ms
            if (before - _LOOK_MS) // _REMIND_MS != (self._refuted_ms - _LOOK_MS) // _REMIND_MS:
                self._tell("puzzle_lost" if self.match.rules.result else "puzzle_held")
        return super().update(ms)

    def _tell(self, words: str) -> None:
        """The next press takes it down."""
        self._said = words
        self.stage.tell(words)

    def _uncover(self) -> None:
        if self.stage.notice == self._said:
            self.stage.tell(None)


SCREEN = PuzzlePlay
