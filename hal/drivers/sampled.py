"""For inputs that have no queue, and can only say what is held now."""

from __future__ import annotations

from hal.buttons import DOWN, LEFT, RELEASED, RIGHT, UP, Buttons
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.clock import Clock

_QUEUED_PRESSES = 32
_PUSHED, _LET_GO = 64, 40  # The gap keeps a stick that trembles from pressing again.
_ASLANT = 48  # For the second arrow of a diagonal, which a round gate keeps from going as far.
_UPRIGHT, _SIDEWAYS = 1 << UP | 1 << DOWN, 1 << LEFT | 1 << RIGHT


class SampledButtons(Buttons):
    """Subclass this and write `sample`, which the constructor already calls.

    Only `scan` samples, so that the many polls of an idle frame cost next to nothing.
    """

    interval_ms = 10  # The least between samples, which outlasts a bounce.

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.held = 0
        self.unseen_ms = 0  # Between the last sample and the one that is being taken.
        self._sampled = self._happened = clock.now()
        self._announced = 0  # The held buttons, less those that have been down from the start.
        self._events: list[int] = []
        self._times: list[int] = []
        self.held = self.sample()
        self.held_at_start = bool(self.held)

    def sample(self) -> int:
        """A bit, `1 << button`, for each button that is down."""
        raise NotImplementedError

    def leaning(self, x: int, y: int) -> int:
        """The bits of the arrows that a stick presses. Right and down count up to 127."""
        if -_LET_GO < x < _LET_GO and -_LET_GO < y < _LET_GO:  # As it mostly is.
            return 0
        across = abs(x) + (_PUSHED - _LET_GO if self.held & _SIDEWAYS else 0)
        along = abs(y) + (_PUSHED - _LET_GO if self.held & _UPRIGHT else 0)
        if max(across, along) < _PUSHED:
            return 0
        sideways, upright = 1 << (RIGHT if x > 0 else LEFT), 1 << (DOWN if y > 0 else UP)
        if self.diagonals and min(across, along) >= _ASLANT:
            return sideways | upright
        return sideways if across > along else upright

    def scan(self) -> None:
        now = self.clock.now()
        self.unseen_ms = elapsed(self._sampled, now)
        if self.unseen_ms >= self.interval_ms:
            held = self.sample()
            self._sampled = now
            if held != self.held:
                self.report(held)

    def report(self, held: int) -> None:
        """Queue the events that lead to these buttons being down: releases, then presses."""
        released, pressed = self._announced & ~held, held & ~self.held
        if len(self._events) >= 2 * _QUEUED_PRESSES:
            pressed = 0
        self._announced ^= released | pressed
        self.held = held
        self._queue(released, RELEASED)
        self._queue(pressed, 0)

    def _queue(self, buttons: int, event: int) -> None:
        while buttons:
            if buttons & 1:
                self._events.append(event)
                self._times.append(self._sampled)
            buttons >>= 1
            event += 1

    def poll(self) -> int | None:
        if not self._events:
            return None
        self._happened = self._times.pop(0)
        return self._events.pop(0)

    def waited_ms(self) -> int:
        return elapsed(self._happened, self.clock.now())
