"""The result: beside the board on a wide panel, and in turns with it on any other."""

from __future__ import annotations

from firmware.record import COMPUTER, FRIEND
from firmware.screens.guard import guard
from firmware.shell.routes import PAUSE, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import BLACK, FIRST, GREY, ORANGE, WHITE, YELLOW
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from hal.buttons import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.play import PlayScreen
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

_BOARD_MS = 3000


class Over(Screen):
    name = "over"
    quiet = True

    def __init__(self, stage: Stage, arcade: Arcade, play: PlayScreen) -> None:
        super().__init__(stage)
        self._arcade = arcade
        self._play = play
        arcade.save()
        self._scores = play.session.scores()
        self._card = True
        self._left_ms = 0
        self._detail = 0

    def _lines(self, width: int, rows: int) -> list[tuple[str, int]]:
        say, match, scores = self.canvas.say, self._play.match, self._scores
        mode, outcome = match.record.mode, match.outcome()
        if outcome == 2:
            verdict = say("draw"), WHITE
        elif mode == FRIEND:
            winner = say("wins", self._play.view.player_name(outcome))
            verdict = winner, FIRST + outcome
        else:
            verdict = (say("sorry"), ORANGE) if outcome else (say("you_win"), YELLOW)
        heading = [say("game_over")]
        if rows < 4:
            lines = [(verdict[0] + "  " + heading[0], verdict[1])]
        else:
            words = heading[0].split() if self.canvas.measure(heading[0]) > width else heading
            lines = [(word, GREY) for word in words[:2]] + [verdict]
        score = match.rules.score()
        if score is not None and outcome != 2:
            lines.append((say(match.game.score_text, score), WHITE))
        if mode in (COMPUTER, FRIEND):
            lines.append((f"{scores.tally[0]} : {scores.tally[1]}", WHITE))
        if scores.best:
            lines.append(
                (say("new_record"), YELLOW) if scores.broken else (say("best", scores.best), GREY)
            )
        return lines + [(say("again"), GREY)]

    def bookmark(self) -> bool:
        return self._card

    def reopen(self, bookmark: bool) -> None:
        self._card = bookmark

    def paint(self) -> None:
        canvas = self.canvas
        if canvas.wide or not self._card:
            self._play.view.paint(side=False)
        left = canvas.height if canvas.wide else 0
        if canvas.wide:  # An added game may have drawn there.
            canvas.fill(left, 0, canvas.width - left, canvas.height, BLACK)
        lines = self._lines(canvas.width - left, canvas.height // PITCH)
        rows = min(canvas.height // PITCH, len(lines))
        top = (canvas.height - rows * PITCH + 1) // 2
        self._labels = [
            Label(canvas, left, top + row * PITCH, canvas.width - left) for row in range(rows)
        ]
        for label, (text, ink) in zip(self._labels, lines):
            label.set(text, ink)
        # The last row takes in turn all that has no row of its own.
        self._details = lines[rows - 1 :]
        self._detail = 0
        waits = max(label.reading_ms() for label in self._labels) if len(self._details) > 1 else 0
        self._left_ms = waits or _BOARD_MS

    def update(self, ms: int) -> None:
        self._left_ms -= ms
        if self._left_ms <= 0:
            self._detail += 1
            if self.canvas.wide or (self._card and self._detail < len(self._details)):
                self._detail %= len(self._details)
                self._labels[-1].set(*self._details[self._detail])
                self._left_ms = self._labels[-1].reading_ms()
            else:
                self._flip()
                return
        if self.canvas.wide or not self._card:
            self._play.view.update(ms)
            self._play.view.draw(ms)
        for label in self._labels if self._card else ():
            label.draw(ms)

    def _flip(self) -> None:
        self._card = self.canvas.wide or not self._card
        self.stage.stale = True

    def press(self, button: int) -> Route | None:
        arcade = self._arcade
        if button == A:
            self.stage.sound.play("select")
            options = self._play.session.options
            return guard(arcade, arcade.name, lambda: arcade.start(arcade.name, options))
        if button == B:
            self.stage.sound.play("back")
            return Route(PAUSE)
        self._flip()
        return None

    def click(self, x: int, y: int) -> Route | None:
        """Only the result's text is a button: a late click on the board must not wipe it."""
        if self._card and x >= self.canvas.wide * self.canvas.height:
            return self.press(A)
        self._flip()
        return None


SCREEN = Over
