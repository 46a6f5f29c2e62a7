"""The result, and what to do next: beside the board where there is room, else in turns with it."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.screens.result import Result
from firmware.screens.result_sheet import Sheet, has_room_for_a_sheet
from firmware.shell.routes import PAUSE, REPLAY, REVIEW, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import BLACK, YELLOW
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.play import PlayScreen
    from firmware.screens.result_cards import Cards
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

CALM_MS = 800  # Presses of A that are closer than this are still the game's.
_BOARD_MS = 3000


class Over(Screen):
    """`calm_ms` is how long ago A was last pressed."""

    name = "over"
    quiet = True
    _layout: Sheet | Cards
    _covered = True  # Whether the result shows, rather than the board alone.
    _page = _chosen = _left_ms = 0

    def __init__(
        self, stage: Stage, arcade: Arcade, play: PlayScreen, calm_ms: int = CALM_MS
    ) -> None:
        super().__init__(stage)
        self._arcade = arcade
        self._play = play
        self._calm_ms = calm_ms
        self._spans = getattr(play.view, "_spans", False)  # A wide panel's whole width.
        self._beside = self.canvas.wide and not self._spans
        arcade.save()
        self._scores = None if play.session.puzzle else play.session.scores().read()
        match = play.match
        # Only from its start: how much follows a snapshot depends on when a console stored it.
        replays = bool(match.movers) and not (match.overlong or match.record.skipped)
        reviews = replays and match.game.reviewed and not play.session.puzzle
        self._choices = ["again" if self._scores else "next"] + ["replay"] * replays
        self._choices += ["review"] * reviews + ["quit"]

    def selection(self) -> str:
        return self._choices[self._chosen]

    def bookmark(self) -> bool:
        return self._covered

    def reopen(self, bookmark: bool) -> None:
        self._covered, self._calm_ms = bookmark, CALM_MS

    def paint(self) -> None:
        canvas = self.canvas
        self.parts = []
        self._left_ms = _BOARD_MS
        if self._beside or not self._covered:
            self._play.view.paint(side=self._spans)
            self._arcade.memory.make_room(self._play)  # The last picture needs no more painting.
            self.stage.stale = False
        if self._covered:
            left = canvas.side * self._beside
            width = canvas.width - left
            canvas.fill(left, 0, width, canvas.height, BLACK)  # An added game may have drawn there.
            roomy = has_room_for_a_sheet(width, canvas.height)
            kind = Sheet if roomy else load("firmware.screens.result_cards").Cards
            result = Result(canvas, self._play.view, self._scores)
            if not self._scores:
                arcade = self._arcade
                puzzles = load("firmware.model.puzzles").Puzzles(
                    arcade.game, arcade.name, arcade.store
                )
                solved = canvas.say("solved", len(puzzles.solved()), puzzles.count)
                result.details.append((solved, YELLOW))
            self._layout = kind(canvas, left, width, result, self._choices)
            self.parts.append(self._layout)
            self._turn_to(0)
            self._layout.offer(self._chosen)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self._left_ms = self._layout.turn_to(page)
        if not self._layout.shows(self._chosen):
            self._chosen = 0

    def update(self, ms: int) -> None:
        self._calm_ms = min(self._calm_ms + ms, CALM_MS)
        self._left_ms -= ms
        if self._left_ms <= 0:
            following = (self._page + 1) % len(self._layout.pages)
            if not (self._beside or (self._covered and following)):
                self._flip()
                return
            self._turn_to(following)
        if self._beside or not self._covered:
            self._play.view.update(ms)
            self._play.view.draw(ms)
        super().update(ms)

    def _flip(self) -> None:
        """What cannot be seen is not chosen."""
        if not self._beside:
            self._covered, self._chosen = not self._covered, 0
            self.stage.stale = True

    def _choose(self, index: int) -> None:
        self.stage.sound.play("tick")
        self._chosen = index % len(self._choices)
        self._layout.offer(self._chosen, asked=True)
        if not self._beside or not isinstance(self._layout, Sheet):  # Time to decide.
            self._page, self._left_ms = len(self._layout.pages) - 1, 3 * _BOARD_MS

    def press(self, button: int) -> Route | None:
        if button == A:
            return self._act()
        if button == B:
            self.stage.sound.play("back")
            return Route(PAUSE)
        if self._covered and (button in (LEFT, RIGHT) or self._beside):
            self._calm_ms = CALM_MS
            self._choose(self._chosen + (-1 if button in (LEFT, UP) else button in (RIGHT, DOWN)))
        else:
            self._flip()
        return None

    def _act(self) -> Route | None:
        hammered, self._calm_ms = self._calm_ms < CALM_MS, 0
        if hammered:
            return None
        self._calm_ms = CALM_MS
        self.stage.sound.play("select")
        if self._chosen:
            if self.selection() != "quit":
                return Route(REPLAY if self.selection() == "replay" else REVIEW)
            return load("firmware.shell.door").quit_game(self._arcade)
        arcade, name, options = self._arcade, self._arcade.name, self._play.session.options
        through = load("firmware.shell.door").through
        start_match = load("firmware.shell.match_routes").start_match
        key = "game:" + name if self._scores else ""
        return through(arcade, lambda: start_match(arcade, name, options), key)

    def click(self, x: int, y: int) -> Route | None:
        """Only the choices are buttons: a late click on the board must not wipe it."""
        index = self._layout.at(x, y) if self._covered else None
        if index is None:
            self._flip()
        elif self._layout.shows(index):
            self._chosen = index
            return self._act()
        else:
            self._choose(index)
        return None


SCREEN = Over
