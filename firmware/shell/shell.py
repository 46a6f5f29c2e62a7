"""The frame: input, then the screen, then the panel, and thinking in what time is left."""

from __future__ import annotations

from firmware import modules
from firmware.match import RefusedError
from firmware.rng import Rng
from firmware.saves.store import Store
from firmware.shell.arcade import Arcade
from firmware.shell.keys import Keys
from firmware.shell.screen import WHOLE_FRAME, Screen
from firmware.ui.canvas import Canvas
from firmware.ui.colours import BLACK, DIM, YELLOW
from firmware.ui.font import HEIGHT
from firmware.ui.label import Label
from firmware.ui.sound import Sound
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from hal.console import Console

FRAME_MS = 20
_LONGEST_FRAME_MS = 100  # After an import or an erase, animations go on rather than jump.
_THINKING_MS = 14
_PRESSES_A_COLLECTION = 6
_REST_MS = 30_000  # Some chips erase their flash for each rest, and bear 10,000 of those.


class Shell:
    """Call `step` every FRAME_MS, or sooner while `thinking`. `added` names games' packages."""

    palettes: tuple[list[int], list[int]]  # The usual one, and the dimmed.

    def __init__(self, console: Console, seed: int, added: Sequence[str] = ()) -> None:
        self.console = console
        self.work_per_frame = console.speed // 1000 * _THINKING_MS
        self.rng = Rng(seed)
        self.keys = Keys(console.buttons)
        self.sound = Sound(console.buzzer)
        self.store = Store(console.storage)
        self.settings = self.store.get("settings") or b""
        self.canvas = Canvas(console.display)
        self.task: Iterator[int] | None = None  # Work that input and the screen wait for.
        self.pressed = False  # Whether this frame took input.
        self.shown = False  # Whether it changed the panel.
        self.error: str | None = None  # What the error screen shows.
        self.refused = False  # Whether that is a request turned down, rather than a fault.
        self.notice: str | None = None
        self._banner = Label(self.canvas, 0, self.canvas.height - HEIGHT, self.canvas.width)
        self._notice_ms = 0
        self._idle_ms = 0
        self._presses = 0
        self._resting = False
        self._stale = True  # Whether the screen has to be painted afresh.
        self._then = console.clock.now()
        self.screen = Screen(self)
        self.arcade = Arcade(self, added)
        modules.load("firmware.settings.choices").Settings(self).apply()
        if console.buttons.held_at_start:
            self.go(self.borrow("self_test.SelfTest")(self, None))
        else:
            self.go(self.borrow("title.Title")(self, None))
            self.sound.play("title")

    def busy(self) -> bool:
        """Whether something will happen with no further input."""
        return bool(self.task) or self._stale or self.screen.busy()

    def thinking(self) -> bool:
        return bool(self.screen.thought) and not self.task

    def step(self) -> None:
        self.respond()
        self.work()

    def respond(self) -> None:
        """The half of a frame that ends with the panel up to date."""
        now = self.console.clock.now()
        ms = min(elapsed(self._then, now), _LONGEST_FRAME_MS)
        self._then = now
        self.pressed = False
        try:
            if not self.task:
                self._take_input(ms)
            task = self.task
            if task and not _advance(task, self.work_per_frame) and self.task is task:
                self.task = None
            if self._stale:
                self._stale = False
                self.canvas.clear()
                self._banner.paint()
                self.screen.paint()
            if not self.task:
                self.screen.update(ms)
            self._show_notice(ms)
            self.sound.update(ms)
        except Exception as error:
            self._fail(error)
        # A screen that has just been replaced may be half drawn.
        self.shown = self.canvas.changed and not self._stale
        if self.shown:
            self.canvas.changed = False
            self.console.display.show()

    def work(self) -> None:
        """The other half: saving and thinking, neither of which may delay the panel."""
        arcade, screen = self.arcade, self.screen
        match = arcade.play.match if arcade.play else None
        try:
            if self._resting:
                self._resting = False
                arcade.keep()
                self.store.rest()
            elif match and match.changed and (match.uncounted or not match.game.tick_ms):
                arcade.keep()
            elif screen.thought and not self.pressed and not self.task:
                thought = screen.thought
                if not _advance(thought, self.work_per_frame) and screen.thought is thought:
                    screen.thought = None
        except Exception as error:
            self._fail(error)
        # A collection takes a Pico 30 to 60 ms. Just after one press, it delays no other.
        self._presses += self.pressed
        if self.pressed and self._presses >= _PRESSES_A_COLLECTION and not self.sound.hertz:
            self._presses = 0
            modules.collect()

    def close(self) -> None:
        self.sound.stop()
        self.arcade.keep()
        self.store.rest()

    def go(self, screen: Screen) -> None:
        """Show a screen, or paint the present one afresh."""
        if screen is not self.screen:
            left, self.screen = self.screen, screen
            left.leave()
            if left.dimmed != screen.dimmed:
                self.light()
            self.keys.stop_repeating()
            self.error = None
            self._idle_ms = 0
        self._stale = True

    def go_back(self, screen: Screen | None) -> None:
        """Return to a screen, or without one leave the game for the menu."""
        if screen:
            self.go(screen)
        else:
            self.arcade.quit()

    def show(self, name: str, *arguments: Any) -> None:
        """Open "module.Class" of firmware.screens, given the present screen to go back to."""
        self.task = self.showing(name, self.screen, *arguments)

    def showing(self, name: str, back: Screen | None, *arguments: Any) -> Iterator[int]:
        if self.pressed:  # Answer the button, and let its sound end, before the import blocks.
            canvas = self.canvas
            canvas.fill(canvas.width - 6, canvas.height - 2, 6, 2, BLACK)
            canvas.stamp(canvas.width - 5, canvas.height - 1, b"\1\0\1\0\1", YELLOW)
            yield WHOLE_FRAME
            yield WHOLE_FRAME
            self.sound.stop()
        self.arcade.dismiss_opponent()
        self.go(self.borrow(name)(self, back, *arguments))

    def borrow(self, name: str) -> Any:
        """Give "module.name" of firmware.screens, which stays in memory only while in use."""
        module, attribute = name.split(".")
        try:
            return getattr(modules.load("firmware.screens." + module), attribute)
        finally:
            modules.forget("firmware.screens.")
            modules.forget("firmware.settings")

    def tell(self, notice: str | None) -> None:
        """Lay a message over the bottom row for as long as it takes to read, or take it away."""
        if self.notice and not notice:
            self._stale = True
        self.notice = notice
        if notice:
            self._banner.set("")
            self._banner.set(self.canvas.say(notice), YELLOW, DIM)
            self._notice_ms = self._banner.reading_ms()

    def rest(self) -> None:
        """This is a quiet moment: do any slow writing once the panel has been shown."""
        self._resting = True

    def light(self) -> None:
        self.palette = self.palettes[self.screen.dimmed]
        self.console.display.set_palette(self.palette)
        self._stale = True

    def _take_input(self, ms: int) -> None:
        button = self.keys.next(ms, not self.screen.real_time)
        pixel = self.console.buttons.click() if button is None else None
        self.pressed = button is not None or pixel is not None
        if button is not None:
            self.screen.press(button)
        elif pixel:
            self.screen.click(pixel[0], pixel[1])
        if self.pressed or self.screen.busy():
            self._idle_ms = 0
            return
        if self._idle_ms < _REST_MS <= self._idle_ms + ms and not self.screen.real_time:
            self.rest()
        self._idle_ms += ms
        if self._idle_ms >= self.screen.patience_ms:
            self._idle_ms = 0
            self.screen.abandon()

    def _show_notice(self, ms: int) -> None:
        if self.store.notice:
            self.tell(self.store.notice)
            self.store.notice = None
        if self.notice:
            if self.canvas.changed:
                self._banner.paint()
            self._banner.draw(ms)
            self._notice_ms -= ms
            if self._notice_ms <= 0:
                self.tell(None)

    def _fail(self, error: Exception) -> None:
        self.task = self.notice = None
        self.refused = isinstance(error, RefusedError)
        back = self.screen if self.refused and self.arcade.play else None
        if not back:
            # The match may be half changed, so what is stored stands. Its memory is needed too.
            self.arcade.play = None
            self.go(Screen(self))
            self.arcade.unload()
        message = str(error)
        if not self.refused:
            report, message = self.borrow("errors.describe")(error)
            self.console.serial.write(report)
        self.go(self.borrow("errors.ErrorScreen")(self, back, message))
        self.error = message
        self.sound.play("error")


def _advance(work: Iterator[int], lines: int) -> bool:
    """Run about this many lines of a task or a thought. False once it has finished."""
    for done in work:
        lines -= done or 1
        if lines <= 0:
            return True
    return False
