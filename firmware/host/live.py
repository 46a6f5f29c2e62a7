"""The session in real time: the loop plays on, with a host's buttons, and its frames are noted."""

from __future__ import annotations

from struct import pack_into

from firmware.game import all_chosen
from firmware.host import wire
from firmware.host.state import state_in_parts
from firmware.memory import heap
from firmware.memory.modules import load
from hal.buttons import RELEASED, Buttons
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.host import Running

_FRAME_BYTES = 16  # Of wire.FRAME_FORMAT.


class Live(Buttons):
    _picture: Any = None

    def __init__(self, machine: Running) -> None:
        assert machine.shell
        self.own: Buttons = machine.pad.source
        machine.pad.source = machine.watcher = self
        self.shell = machine.shell
        self._clock = machine.console.clock
        self._events: list[int] = []
        self._clicks: list[tuple[int, int]] = []
        self._frames = bytearray(20 * _FRAME_BYTES)
        self._at = self._since = self._delay = self._ms = self._waited = self._flags = 0
        self._pressed: int | None = None  # When, of the oldest press that has yet to show.
        self._drawn = self._weighing = False

    def poll(self) -> int | None:
        event = self.own.poll()
        moment = self._clock.now() - self.own.waited_ms()
        if event is None and self._events and self._due():
            event, moment = self._events.pop(0), self._since + self._delay
        if event is not None and not event & RELEASED and self._pressed is None:
            self._pressed = moment
        return event

    def scan(self) -> None:
        self.own.diagonals = self.diagonals
        self.own.scan()

    def click(self) -> tuple[int, int] | None:
        return self._clicks.pop(0) if self._clicks else self.own.click()

    def _due(self) -> bool:
        return elapsed(self._since, self._clock.now()) >= self._delay

    def push(self, events: list[int], delay: int = 0) -> None:
        """A delay makes the events come in mid-frame, as real ones do."""
        # `| 0` fails here for what is no whole number, which would otherwise stop the loop.
        events, self._delay = [event | 0 for event in events], delay | 0
        self._since = self._clock.now()
        self._events += events

    def point(self, x: int, y: int) -> None:
        self._clicks.append((x | 0, y | 0))

    def play(self, events: list[int], delay: int, settle: bool, *start: Any) -> Iterator[bool]:
        shell = self.shell
        self.push(events, delay)
        if start:
            shell.router.enter("start_match", start[0], all_chosen(*start[1:]))
        while self._events or not self._due() or (shell.busy() if settle else shell.router.task):
            yield self._at >= len(self._frames) - 3 * _FRAME_BYTES

    def state_parts(self) -> Iterator[Any]:
        return state_in_parts(self.shell)

    def look(self) -> Any:
        if not self._picture:
            self._picture = load("firmware.host.picture").Picture()
        return self._picture.look(self.shell)

    def weigh(self) -> None:
        """Note the free heap after each frame. That takes a collection, which spoils the times."""
        self._weighing = True

    def responded(self, began: int) -> None:
        """The loop calls this between the halves of a frame."""
        shell, now = self.shell, self._clock.now()
        play = shell.router.play
        self._ms, self._waited = elapsed(began, now), 0
        self._flags = wire.LOADING if shell.router.task else wire.THINKING * shell.thinking()
        if play and play is shell.router.screen and play.view.animation:
            self._flags |= wire.ANIMATING
        if shell.shown:
            self._drawn = True
            if self._pressed is not None:
                self._waited = elapsed(self._pressed, now) or 1
        ignored = shell.pressed and not (shell.router.task or shell.stage.stale)
        if shell.shown or ignored or not shell.busy():  # A press may change nothing.
            self._pressed = None

    def worked(self, began: int) -> None:
        """And this after the second."""
        if self._at < len(self._frames):
            ms = elapsed(began, self._clock.now())
            free = min(((self._weighing and heap.free()) or 0) >> 4, 0xFFFF)
            pack_into(
                wire.FRAME_FORMAT,
                self._frames,
                self._at,
                began,
                self._ms & 0xFFFF,
                ms & 0xFFFF,
                self._waited & 0xFFFF,
                self.shell.stage.sound.hertz,
                self._flags,
                free,
            )
            self._at += _FRAME_BYTES

    def news(self) -> list[Any]:
        news = [
            self._drawn,
            self.shell.stage.sound.hertz,
            wire.text_of(self._frames[: self._at]),
            [],
        ]
        self._drawn, self._at = False, 0
        return news
