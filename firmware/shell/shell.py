"""The frame: input, then the screen, then the panel, and thinking in what time is left."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.games import BUILT_IN
from firmware.memory.modules import load
from firmware.memory.policy import MemoryPolicy
from firmware.model.rng import Rng
from firmware.saves.store import CALM_MS, Store
from firmware.shell.arcade import Arcade
from firmware.shell.keys import Keys
from firmware.shell.router import Router
from firmware.shell.routes import ERROR, MENU, REFUSAL, SELF_TEST, TITLE, Route
from firmware.shell.stage import Stage
from hal.buttons import WHEEL
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from firmware.shell.arcade import Lineup
    from hal.console import Console

FRAME_MS = 20
_LONGEST_FRAME_MS = 100  # After an import or an erase, animations go on rather than jump.
THINKING_MS = 14
_STILL_SHARES = 3
_REST_MS = 30_000  # Without a button. A FRAGILE storage erases for each rest.


class Shell:
    """Call `step` every FRAME_MS, or sooner while `thinking`. `added` names added games."""

    # Is given every exception. It returns the one that the error screen shows, or raises.
    on_error: Callable[[Exception], Exception] | None = None
    pressed = False  # Whether this frame took input.
    shown = False  # Whether it changed the panel.
    _idle_ms = _frame_ms = 0
    _rest_due = False

    def __init__(
        self, console: Console, seed: int, added: Sequence[str] = (), lineup: Lineup = None
    ) -> None:
        games, start, idle = lineup or ((), "", "")
        self.console = console
        self.work_per_frame = console.speed // 1000 * THINKING_MS
        self.keys = Keys(console.buttons)
        self.store = Store(console.storage)
        self.stage = Stage(console.display, console.buzzer, self.store.get("settings") or b"")
        self.memory = MemoryPolicy()
        self.arcade = Arcade(self.store, Rng(seed), games or BUILT_IN + tuple(added), self.memory)
        self.arcade.speed = console.speed
        if idle:
            self.arcade.idle, self.stage.has_idle_game = idle, True
        self.router = Router(self.stage, self.keys, console.serial, self.arcade, console.line)
        load("firmware.shell.settings", self.memory.at_hand).Settings(self.stage).apply()
        self._then = console.clock.now()
        if console.note is None and console.buttons.held_at_start:  # A restart may find A held.
            self.router.jump(Route(SELF_TEST))
        elif start or (console.note is not None and (games or idle)):
            beginning = load("firmware.shell.beginning").beginning
            self.router.task = beginning(self.router, self.arcade, start, console.note)
        elif console.note is not None:
            self.arcade.latest = self.arcade.names[console.note % len(self.arcade.names)]
            self.router.jump(Route(MENU))
        else:
            self.router.jump(Route(TITLE))
            self.stage.sound.play("title")

    def busy(self) -> bool:
        """Whether something will happen with no further input."""
        return bool(self.router.task) or self.stage.stale or self.router.screen.busy()

    def thinking(self) -> bool:
        return bool(self.router.screen.thought) and not self.router.task

    def step(self) -> None:
        self.respond()
        self.work()

    def respond(self) -> None:
        """The half of a frame that ends with the panel up to date."""
        router, stage = self.router, self.stage
        now = self.console.clock.now()
        self._frame_ms = elapsed(self._then, now)
        ms = min(self._frame_ms, _LONGEST_FRAME_MS)
        self._then = now
        self.pressed = False
        try:
            self.console.buttons.scan()  # A stick or a pad sees a press only when it is looked at.
            if not router.task:
                router.follow(self._take_input(ms))
            if router.line_watcher and not router.task:
                router.follow(
                    router.line_watcher.step(router.screen, router.play, ms, self.pressed)
                )
            if router.task and not _advance(router.task, self.work_per_frame):
                router.task = None
            if stage.stale:
                stage.clear()
                router.screen.paint()
            if not router.task:
                router.follow(router.screen.update(ms))
            if self.store.notice:
                stage.tell(self.store.notice)
                self.store.notice = None
            play = router.play
            stage.sound.hushed = play is not router.screen or bool(play.match.rules.result)
            stage.update(ms)
        except Exception as error:
            self._fail(error)
        # A screen that has just been replaced may be half drawn.
        self.shown = stage.canvas.changed and not stage.stale
        if self.shown:
            stage.canvas.changed = False
            self.console.display.show()

    def work(self, pad: Any = None) -> None:
        """The other half: saving and thinking, neither of which may delay the panel.

        A frame's other work is a fifth of a thought's time. So while nothing moves or sounds, and
        the loop's `pad` sees no press coming, a thought has several shares in one frame.
        """
        router, session = self.router, self.arcade.session
        play = router.play if router.screen is router.play and not router.task else None
        try:
            if router.arrived:
                router.arrived, self._idle_ms = False, 0
                self._rest_due = router.screen.quiet
                self.memory.new_screen()
            rests, self._rest_due = self._rest_due, False
            saves = session and session.save_due(self._frame_ms, self.keys.down)
            try:
                if rests:
                    self._rest()
                elif session and saves:
                    session.save()
                # In real time, no calm will follow, and one hold-up is better than two.
                at_once = saves and router.screen.real_time
                self.store.pass_time(CALM_MS if at_once else self._frame_ms)
            except MemoryError:
                # Writing the saves afresh briefly takes 6 KB.
                if not self.memory.make_room(router.play):
                    raise
                self._rest()
            if play and not self.memory.playing:
                if play.session.needs_opponent():
                    self.stage.sound.stop()  # Loading one would hold the note.
                self.memory.before_play(play.session, self.arcade.rng, play.setting_up)
            if self.thinking() and not (rests or saves or self.pressed):
                shares = 1 if self.shown or self.stage.sound.hertz else _STILL_SHARES
                while thought := router.screen.thought:
                    if not _advance(thought, self.work_per_frame):
                        router.screen.thought = None
                    shares -= 1
                    if not (shares and pad and pad.untouched()):
                        break
            self.memory.after_frame(self.pressed, bool(router.task), bool(self.stage.sound.hertz))
        except Exception as error:
            self._fail(error)

    def close(self) -> None:
        self.stage.sound.stop()
        self._rest()

    def switch_off(self) -> None:
        """As `close`, and let go of the game, for the sake of another shell."""
        self.close()
        self.router.leave_game()

    def _rest(self) -> None:
        """This is a quiet moment, so do any slow writing."""
        self.arcade.save()
        self.store.rest()

    def _take_input(self, ms: int) -> Route | None:
        screen = self.router.screen
        button = self.keys.next(ms, not screen.real_time)
        pixel = self.console.buttons.click() if button is None else None
        self.pressed = button is not None or pixel is not None
        idle_ms, self._idle_ms = self._idle_ms, 0
        if self.pressed:
            self.memory.before_press()
        if button is not None:
            turned = screen.canvas.by_pointer = button >= WHEEL
            return screen.wheel(button - WHEEL) if turned else screen.press(button)
        if pixel:
            return load("firmware.views.pointer").take_click(screen, pixel, self._then)
        if screen.busy():
            return None
        if idle_ms < _REST_MS <= idle_ms + ms and not screen.real_time:
            self._rest_due = True
        if idle_ms + ms >= screen.patience_ms:
            return screen.abandon()
        self._idle_ms = idle_ms + ms
        return None

    def _fail(self, error: Exception) -> None:
        if self.on_error:
            error = self.on_error(error)
        self.stage.tell(None)
        if isinstance(error, RefusedError):
            self.router.jump(Route(REFUSAL, *error.args))
        else:
            self.router.abandon_game(isinstance(error, MemoryError))
            self.router.jump(Route(ERROR, error))


def _advance(work: Iterator[int], lines: int) -> bool:
    """Run about this many lines of a task or a thought. False once it has finished."""
    for done in work:
        lines -= done or 1
        if lines <= 0:
            return True
    return False
