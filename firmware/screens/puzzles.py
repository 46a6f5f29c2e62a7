"""A game's puzzles to choose from. Left and right go by ten."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.model.puzzles import Puzzles
from firmware.model.record import PUZZLE
from firmware.screens.listing import Listing
from firmware.ui.colours import GREEN
from firmware.ui.pictures import picture_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.arcade import Arcade
    from firmware.shell.routes import Route
    from firmware.shell.stage import Stage

_STRIDE = 10


class PuzzleList(Listing):
    name = "puzzles"

    def __init__(self, stage: Stage, arcade: Arcade) -> None:
        puzzles = Puzzles(arcade.game, arcade.name, arcade.store)
        super().__init__(stage, [str(at + 1) for at in range(puzzles.count)])
        self._arcade = arcade
        self._lengths = puzzles.lengths
        self._solved = puzzles.solved()
        self.heading = self.canvas.say("solved", len(self._solved), puzzles.count)
        self.selected = ((arcade.session and arcade.session.puzzle) or puzzles.due()) - 1
        self.rows.top = max(self.selected - self.rows.shown // 2, 0)

    def picture(self, key: str) -> bytes:
        return picture_of("yes" if int(key) in self._solved else "puzzles")

    def text(self, key: str) -> str:
        return self.canvas.say("puzzle_task", key, self._lengths[int(key) - 1])

    def ink(self, key: str, selected: bool) -> int:
        return GREEN if int(key) in self._solved and not selected else super().ink(key, selected)

    def adjust(self, key: str, step: int) -> None:
        self.stage.sound.play("tick")
        self.scroll(self.rows.top + _STRIDE * step, self.selected + _STRIDE * step)

    def choose(self, key: str) -> Route | None:
        return load("firmware.shell.door").through(self._arcade, self._start)

    def _start(self) -> Route:
        arcade, start_puzzle = self._arcade, load("firmware.shell.puzzle_routes").start_puzzle
        return start_puzzle(arcade, arcade.name, {PUZZLE: self.keys[self.selected]})


SCREEN = PuzzleList
