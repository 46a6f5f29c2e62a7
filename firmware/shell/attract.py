"""A console that is left alone plays itself in silence, and then dims. It stores nothing."""

from __future__ import annotations

from firmware.match import Match
from firmware.record import FRIEND, SOLO
from firmware.shell.arcade import BUILT_IN
from firmware.shell.play import PlayScreen
from firmware.shell.title import Title
from firmware.ui.sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.shell.shell import Shell

SHOW_MS = 120_000


class Attract:
    def __init__(self, shell: Shell) -> None:
        self.left_ms = SHOW_MS
        self._shell = shell
        self._back = shell.screen
        # Only one game fits in memory, so a game in progress is also the one that is shown.
        self._borrowed = shell.arcade.name
        self._turn = shell.rng.below(len(BUILT_IN))

    def next_demo(self) -> Iterator[int]:
        shell, arcade = self._shell, self._shell.arcade
        self._turn = (self._turn + 1) % len(BUILT_IN)
        yield from arcade.load(self._borrowed or BUILT_IN[self._turn])
        game = arcade.game
        if not game.opponent or game.tick_ms:
            self.sleep()
            return
        mode = ([mode for mode in (SOLO, FRIEND) if mode in game.modes] or game.modes)[0]
        match = Match(game, arcade.new_record(mode))
        match.unattended = True
        shell.go(Demo(shell, match, self))
        shell.tell("demo")

    def sleep(self) -> None:
        self._shell.go(Asleep(self._shell, self))
        self._shell.apply_settings(dimmed=True)

    def wake(self) -> None:
        shell = self._shell
        if not self._borrowed:
            shell.arcade.unload()
        shell.tell(None)
        shell.go(self._back)
        shell.apply_settings()
        shell.keys.stop_repeating()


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
            self._attract.sleep()

    def end(self) -> None:
        self.shell.task = self._attract.next_demo()

    def press(self, button: int) -> None:
        self._attract.wake()

    def click(self, x: int, y: int) -> None:
        self._attract.wake()


class Asleep(Title):
    name = "asleep"

    def __init__(self, shell: Shell, attract: Attract) -> None:
        super().__init__(shell)
        self.parts.clear()
        self._attract = attract

    def abandon(self) -> None:
        pass

    def update(self, ms: int) -> None:
        pass

    def press(self, button: int) -> None:
        self._attract.wake()
