"""A console that is left alone plays itself in silence, and then dims. It stores nothing."""

from __future__ import annotations

from firmware.games import BUILT_IN
from firmware.memory.modules import load
from firmware.model.match import Match
from firmware.model.options import new_record
from firmware.model.record import FRIEND, SOLO
from firmware.model.session import Session
from firmware.screens.play import PlayScreen
from firmware.shell.keys import Keys
from firmware.shell.routes import BACK, STAY, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import BLACK, DIM, GREY, YELLOW
from firmware.ui.font import HEIGHT, PITCH
from firmware.ui.label import Label
from firmware.ui.sound import Sound
from hal.buttons import Buttons
from hal.buzzer import Buzzer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.game import Game
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

SHOW_MS = 120_000
_TURNS = 4  # On a small panel, the word DEMO has one in this many.


class Attract(Screen):
    """It runs each demonstration on a play screen of its own, which takes no input."""

    name = "attract"
    _demo: PlayScreen | None = None
    _left_ms = SHOW_MS

    def __init__(self, stage: Stage, arcade: Arcade, behind: list[tuple[Route, Any]]) -> None:
        super().__init__(stage)
        self._arcade = arcade
        # Only one game fits in memory, so a game in progress is also the one that is shown.
        self._borrowed = arcade.name
        self._games = [name for name in BUILT_IN if name in arcade.names]
        self._turn = arcade.rng.below(len(BUILT_IN))
        canvas = self.canvas
        word = canvas.say("demo")
        width = canvas.width - canvas.side if canvas.wide else canvas.measure(word) + 2
        width = min(width, canvas.width)
        self._sign_x = canvas.width - width
        self._sign = Label(canvas, self._sign_x, canvas.height - HEIGHT, width)
        self._sign.set(word, YELLOW, DIM)

    def _next_demo(self) -> Route:
        self._demo = self.thought = None
        if not (self._borrowed or self._games):
            return self._fall_asleep()
        self._turn += 1
        name = self._borrowed or self._games[self._turn % len(self._games)]
        return Route(STAY, game=name, work=self._beginning())

    def _beginning(self) -> Iterator[int]:
        arcade = self._arcade
        game, playing = arcade.game, arcade.session
        roomy = arcade.memory.has_room_to_demonstrate(bool(playing))
        shows = game.opponent and not game.tick_ms
        if (playing and (playing.linked or playing.puzzle or not roomy)) or not shows:
            self._left_ms = 0
            return
        if roomy:  # Or else on to the next game, whose opponent is smaller.
            yield from self._demonstrating(game, arcade.name, PlayScreen, playing)

    def _demonstrating(
        self, game: Game, name: str, kind: type[PlayScreen], playing: Session | None
    ) -> Iterator[int]:
        arcade = self._arcade
        modes = [mode for mode in (SOLO, FRIEND) if mode in game.modes] or game.modes
        options = dict(playing.match.record.options if playing else {}, mode=modes[0])
        record = new_record(game, name, options, arcade.rng)
        if game.session:
            load("firmware.saves.progress").recall(arcade.store, record)
        match = Match(game, record)
        match.unattended = bool(game.opponent) and not game.tick_ms
        session = Session(match, arcade.store)
        session.opponent = playing.opponent if playing else None  # There is no room for a second.
        arcade.memory.before_play(session, arcade.rng)
        yield 0
        silence = Sound(Buzzer())
        silence.enabled = False
        self._demo = kind(self.stage, session, Keys(Buttons()), arcade.rng, silence)

    def _fall_asleep(self) -> Route:
        self.name, self.dimmed = "asleep", True
        self._demo = self.thought = None
        label = Label(self.canvas, 0, self.canvas.height // 2 - 4, self.canvas.width)
        width = self.canvas.width
        label.set("z z z" if width > 16 else "z" * min(width // 4, 3), GREY)
        self.parts.append(label)
        return Route(STAY)

    def paint(self) -> None:
        if self._demo:
            self._demo.paint()
        super().paint()

    def update(self, ms: int) -> Route | None:
        if self.dimmed:
            return super().update(ms)
        self._left_ms -= ms
        if self._left_ms <= 0:
            return self._fall_asleep()
        if not self._demo or self._advance(self._demo, ms):
            return self._next_demo()
        self._show_sign(ms)
        return None

    def _advance(self, demo: PlayScreen, ms: int) -> bool:
        """Whether it is over. The shell advances our thought, and clears it at its end."""
        demo.thought = self.thought
        over = demo.update(ms)
        self.thought = demo.thought
        return bool(over)

    def _show_sign(self, ms: int) -> None:
        """All the while, or in turns with the game on a panel where it hides too much of that."""
        reading_ms = self._sign.reading_ms()
        turn_ms = (SHOW_MS - self._left_ms) % (_TURNS * reading_ms)
        if self.canvas.height >= 4 * PITCH or turn_ms < reading_ms:
            if self.canvas.changed:  # A dark edge parts it from the text that it half covers.
                self.canvas.fill(self._sign_x, self._sign.y - 2, self.canvas.width, 2, BLACK)
                self._sign.paint()
            self._sign.draw(ms)
        elif turn_ms - ms < reading_ms:
            self.stage.stale = True

    def abandon(self) -> None:
        pass

    def press(self, button: int) -> Route:
        return Route(BACK)


SCREEN = Attract
