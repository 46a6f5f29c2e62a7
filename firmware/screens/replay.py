"""Stepping through a game: left and right by one move, up and down by ten, A to play on."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.model.record import COUNTED
from firmware.shell.routes import PLAY, STAY, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import DIM, ORANGE
from hal.buttons import LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.play import PlayScreen
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

_STRIDES = (-10, 10, -1, 1)  # For UP, DOWN, LEFT and RIGHT.


class Replay(Screen):
    name = "replay"

    def __init__(self, stage: Stage, arcade: Arcade, play: PlayScreen) -> None:
        super().__init__(stage)
        self._arcade = arcade
        self._match, self._view = play.match, play.view
        self._total = len(play.match.record.moves)
        self._finished = bool(play.match.rules.result)
        stage.tell("replay_keys")

    def paint(self) -> None:
        self._view.caption = f"{len(self._match.movers)}/{self._total}"
        self._view.paint()

    def update(self, ms: int) -> Route | None:
        self._view.update(ms)
        self._view.draw(ms)
        if self.canvas.changed:
            self._bar(0, self._total, DIM)
            self._bar(0, len(self._match.movers), ORANGE)
        return None

    def _bar(self, first: int, end: int, ink: int) -> None:
        """These moves: along the bottom, or down the right of a panel that cannot spare a row."""
        canvas = self.canvas
        upright = canvas.height < 12
        length = canvas.height if upright else canvas.width
        start = length * first // self._total
        length = max(length * end // self._total - start, int(end > first))
        if upright:
            canvas.fill(canvas.width - 1, start, 1, length, ink)
        else:
            canvas.fill(start, canvas.height - 1, length, 1, ink)

    def press(self, button: int) -> Route | None:
        match, shown = self._match, len(self._match.movers)
        self.stage.tell(None)
        fixed = shown == self._total or match.record.peer  # A linked match is not ours alone.
        if button == B or (button == A and fixed):
            return Route(PLAY, work=match.seek(self._total))
        if button == A:
            through = load("firmware.shell.door").through
            return through(self._arcade, self._play_on, self._arcade.current().key)
        if button > RIGHT:
            return None
        wanted = min(max(shown + _STRIDES[button], 0), self._total)
        self.stage.sound.play("refuse" if wanted == shown else "tick")
        if wanted == shown:
            self.stage.tell("replay_end" if shown else "replay_start")
        return Route(STAY, work=match.seek(wanted))

    def wheel(self, arrow: int) -> Route | None:
        return self.press(LEFT if arrow in (UP, LEFT) else RIGHT)

    def click(self, x: int, y: int) -> Route | None:
        return self.press(LEFT if 2 * x < self.canvas.width else RIGHT)

    def _play_on(self) -> Route:
        self._match.record.notes |= COUNTED * self._finished
        return Route(PLAY, work=self._arcade.current().rewind(len(self._match.movers)))


SCREEN = Replay
