"""A console that is left alone plays itself in silence, and then dims. It stores nothing."""

from __future__ import annotations

from firmware.match import Match
from firmware.record import FRIEND, SOLO
from firmware.shell.arcade import BUILT_IN
from firmware.shell.play import PlayScreen
from firmware.shell.screen import Screen
from firmware.ui.colours import GREY
from firmware.ui.label import Label
from firmware.ui.sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.shell.shell import Shell

SHOW_MS = 120_000


class Attract(Screen):
    """Runs the demonstrations, and is itself the dim screen that follows them."""

    name = "asleep"
    dimmed = True

    def __init__(self, shell: Shell, back: Screen) -> None:
        super().__init__(shell)
        self.left_ms = SHOW_MS
        # Only one game fits in memory, so a game in progress is also the one that is shown.
        self._borrowed = shell.arcade.name
        # The title and the menu would crowd a game, so they are loaded again afterwards.
        self._back = back.name if back.name in ("title", "menu") else back
        self._turn = shell.rng.below(len(BUILT_IN))
        label = Label(self.canvas, 0, self.canvas.height // 2 - 4, self.canvas.width)
        label.set("z z z" if self.canvas.width > 16 else "zzz", GREY)
        self.parts.append(label)
        shell.task = self.next_demo()

    def next_demo(self) -> Iterator[int]:
        shell, arcade = self.shell, self.shell.arcade
        self._turn = (self._turn + 1) % len(BUILT_IN)
        yield from arcade.load(self._borrowed or BUILT_IN[self._turn])
        game = arcade.game
        if game.opponent and not game.tick_ms:
            arcade.opponent()
            modes = [mode for mode in (SOLO, FRIEND) if mode in game.modes] or game.modes
            match = Match(game, arcade.new_record(modes[0]))
            match.unattended = True
            shell.go(Demo(shell, match, self))
            shell.tell("demo")

    def abandon(self) -> None:
        pass

    def press(self, button: int) -> None:
        shell = self.shell
        shell.tell(None)
        shell.go(self)  # Lets go of the demonstration.
        if not self._borrowed:
            shell.arcade.unload()
        if isinstance(self._back, str):
            shell.arcade.show(self._back)
        else:
            shell.go(self._back)


class Demo(PlayScreen):
    def __init__(self, shell: Shell, match: Match, attract: Attract) -> None:
        silence = Sound(shell.console.buzzer)
        silence.enabled = False
        super().__init__(shell, match, silence)
        self.name = "attract"
        self._attract = attract

    def busy(self) -> bool:
        return False

    def abandon(self) -> None:
        pass

    def update(self, ms: int) -> None:
        super().update(ms)
        self.name = "attract"
        self._attract.left_ms -= ms
        if self._attract.left_ms <= 0:
            self.shell.task = None
            self.shell.go(self._attract)

    def end(self) -> None:
        self.shell.task = self._attract.next_demo()

    def press(self, button: int) -> None:
        self._attract.press(button)

    def click(self, x: int, y: int) -> None:
        self._attract.click(x, y)
