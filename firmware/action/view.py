"""Shows a world: in the middle of the panel, as large as fits, with its colours and sounds."""

from __future__ import annotations

from firmware.action.band import Band
from firmware.action.inks import inks_for
from firmware.action.world import wanted_sound
from firmware.memory.lifetimes import OPPONENT
from firmware.memory.modules import load
from firmware.ui import colours
from firmware.ui.font import HEIGHT
from firmware.ui.label import Label
from firmware.ui.palette import palette
from firmware.views.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.action.scene import Scene
    from firmware.shell.stage import Stage

_SCORE_WIDTH = 15


class WorldView(View):
    # The play screen sets these.
    stage: Stage
    next_move: Callable[[], int]

    scene: Scene | None = None  # Only while it is on the panel: a menu needs the room.
    _due = False  # Whether the world has changed since it was drawn.
    _score: int | None = None  # The one that is shown.

    def lay_out(self) -> None:
        game: Any = self.match.game
        self._size, self._colours = game.size, game.colours
        self._spans = game.size[0] > self.canvas.side
        self._band = Band()
        self.sound._music = self._band  # type: ignore[assignment]

    def tick(self) -> int:
        return self.next_move()

    def played(self, move: int) -> None:
        effect, sound = wanted_sound[0], self.sound
        if effect and sound.enabled:
            self._band.play(effect)
            if sound.begun is not None:
                sound.begun.append(effect)
        self.refresh()

    def refresh(self) -> None:
        self._band.loop(self.rules._world.music)
        self._due = True

    def paint(self, side: bool = True) -> None:
        """Without its `side`, a wide panel has only its left square for the game."""
        canvas, (width, height) = self.canvas, self._size
        room = canvas.width if side else max(canvas.side, width)
        scale = min(room // width, canvas.height // height)
        x, y = (room - width * scale) // 2, (canvas.height - height * scale) // 2
        self.scene = self.scene or load("firmware.action.scene", OPPONENT).Scene(
            canvas, *self._size
        )
        self.scene._place(x, y, scale, self._inks())
        if not canvas.mono:  # There it would look like a part of the game.
            canvas.outline(x - 1, y - 1, width * scale + 2, height * scale + 2, colours.DIM)
        self._add_score(x + width * scale + 1, y + height * scale + 1)
        self.scene.score_is_shown = bool(self.side_parts)
        super().paint(side)
        self.draw(0)  # Now, since the result may be laid over it.

    def _add_score(self, right: int, bottom: int) -> None:
        """In the margin that the game leaves to its right or below it, if four digits fit."""
        canvas, self._score = self.canvas, None
        self.side_parts = []
        if canvas.width - right >= _SCORE_WIDTH:
            self._score_label = Label(canvas, right, 0, canvas.width - right)
            self.side_parts.append(self._score_label)
        elif canvas.height - bottom >= HEIGHT:
            self._score_label = Label(canvas, 0, bottom, canvas.width)
            self.side_parts.append(self._score_label)

    def draw(self, ms: int) -> None:
        score = self.rules.score()
        if score is not None and self._shown:
            if score != self._score:
                self._score = score
                self._score_label.set(str(self.match.game.shown_score(score)))
            super().draw(ms)
        if self._due and self.scene:
            self._due = False
            self.rules._world.draw(self.scene)
            while not self.scene._finish():
                self.rules._world.draw(self.scene)

    def _inks(self) -> dict[str | int, int]:
        """Give the panel the game's colours."""
        stage = self.stage
        inks, own = inks_for(self._colours, self.canvas)
        levels = palette(*stage.colouring, own=own) if own else stage.palettes[0]
        if levels != stage.palette:
            stage.palette = levels
            self.canvas.display.set_palette(levels)
        return inks
