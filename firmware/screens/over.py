"""The result: beside the board on a wide panel, and in turns with it on any other."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.model.record import FRIEND, SOLO
from firmware.shell.door import through
from firmware.shell.match_routes import start_match
from firmware.shell.routes import PAUSE, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import BLACK, FIRST, GREY, ORANGE, WHITE, YELLOW
from firmware.ui.font import PITCH
from firmware.ui.label import Label
from firmware.ui.pictures import SIZE, picture_of
from firmware.ui.posters import draw_picture, tinted
from hal.buttons import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.play import PlayScreen
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage
    from firmware.ui.card import Card

_BOARD_MS = 3000


class Over(Screen):
    name = "over"
    quiet = True
    _turns: Label | Card  # Where the lines that have no row of their own take turns.

    def __init__(self, stage: Stage, arcade: Arcade, play: PlayScreen) -> None:
        super().__init__(stage)
        self._arcade = arcade
        self._play = play
        arcade.save()
        self._scores = play.session.scores()
        self._card = True
        self._left_ms = 0
        self._detail = 0

    def _verdict(self) -> tuple[bytes, str, int]:
        say, match = self.canvas.say, self._play.match
        outcome = match.outcome()
        if outcome == 2:
            return picture_of("draw"), say("draw"), WHITE
        if match.record.mode == FRIEND:
            ink, name = FIRST + outcome, self._play.view.player_name(outcome)
            return tinted(picture_of("you_win"), ink), say("wins", name), ink
        key = "sorry" if outcome else "you_win"
        return picture_of(key), say(key), ORANGE if outcome else YELLOW

    def _figures(self) -> list[tuple[str, int]]:
        say, match, scores = self.canvas.say, self._play.match, self._scores
        lines = []
        score = match.rules.score()
        if score is not None and match.outcome() != 2:
            lines.append((say(match.game.score_text, score), WHITE))
        if match.record.mode != SOLO:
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
        self.parts = []
        self._left_ms = _BOARD_MS
        if canvas.wide or not self._card:
            self._play.view.paint(side=False)
        if not self._card:
            return
        left = canvas.side * canvas.wide
        width = canvas.width - left
        canvas.fill(left, 0, width, canvas.height, BLACK)  # An added game may have drawn there.
        self._picture, verdict, ink = self._verdict()
        lines = [(verdict, ink)] + self._figures()
        if width >= 4 * PITCH - 1 <= canvas.height:
            lines = self._fill_rows(left, width, lines)
        else:
            self._turns = load("firmware.ui.card").Card(canvas, left, 0, width, canvas.height)
            self.parts.append(self._turns)
            lines.insert(1, (canvas.say("game_over"), GREY))
        self._details = lines
        self._show_detail(0)

    def _fill_rows(
        self, left: int, width: int, lines: list[tuple[str, int]]
    ) -> list[tuple[str, int]]:
        """The picture with GAME OVER, then a line in each row. Gives those that share the last."""
        canvas = self.canvas
        words = canvas.say("game_over").split(" ", 1)
        beside = max(map(canvas.measure, words))
        rows = min(canvas.height // PITCH - 2, len(lines))
        scale = max(min(canvas.height - rows * PITCH, width - beside - 1) // SIZE, 1)
        head = max(scale * SIZE + 1, 2 * PITCH)
        y = (canvas.height - head - rows * PITCH + 1) // 2
        gap = max(min(width - scale * SIZE - beside, 3), 0)
        x = left + max(width - scale * SIZE - gap - beside, 0) // 2
        draw_picture(canvas, x, y + (head - scale * SIZE) // 2, self._picture, scale)
        x += scale * SIZE + gap
        for row, word in enumerate(words):
            self._add(
                x, y + head // 2 + (row - 1) * PITCH, min(beside, left + width - x), word, GREY
            )
        for row in range(rows):
            self._add(left, y + head + row * PITCH, width, *lines[row])
        return lines[rows - 1 :]

    def _add(self, x: int, y: int, width: int, text: str, ink: int) -> None:
        self._turns = label = Label(self.canvas, x, y, width)
        label.set(text, ink)
        self.parts.append(label)

    def _show_detail(self, index: int) -> None:
        self._detail = index
        text, ink = self._details[index]
        if isinstance(self._turns, Label):
            self._turns.set(text, ink)
        else:
            self._turns.set(self._picture, text, ink)
        self._left_ms = self._turns.reading_ms() if len(self._details) > 1 else _BOARD_MS

    def update(self, ms: int) -> None:
        self._left_ms -= ms
        if self._left_ms <= 0:
            following = (self._detail + 1) % len(self._details)
            if not (self.canvas.wide or (self._card and following)):
                self._flip()
                return
            self._show_detail(following)
        if self.canvas.wide or not self._card:
            self._play.view.update(ms)
            self._play.view.draw(ms)
        super().update(ms)

    def _flip(self) -> None:
        self._card = self.canvas.wide or not self._card
        self.stage.stale = True

    def press(self, button: int) -> Route | None:
        arcade = self._arcade
        if button == A:
            self.stage.sound.play("select")
            options = self._play.session.options
            name = arcade.name
            return through(arcade, lambda: start_match(arcade, name, options), "game:" + name)
        if button == B:
            self.stage.sound.play("back")
            return Route(PAUSE)
        self._flip()
        return None

    def click(self, x: int, y: int) -> Route | None:
        """Only the result's text is a button: a late click on the board must not wipe it."""
        if self._card and x >= self.canvas.wide * self.canvas.side:
            return self.press(A)
        self._flip()
        return None


SCREEN = Over
