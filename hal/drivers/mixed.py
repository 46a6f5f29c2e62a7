"""Several inputs as one."""

from __future__ import annotations

from hal.buttons import RELEASED, SECOND_PAD, Buttons


class MixedButtons(Buttons):
    """Up to eight. Every press counts, and a button is released once no input holds it."""

    def __init__(self, *inputs: Buttons) -> None:
        self.held_at_start = any(source.held_at_start for source in inputs)
        self._inputs = inputs
        self._next: list[int | None] = [None] * len(inputs)
        self._holders = bytearray(SECOND_PAD + RELEASED)  # For each button, a bit for each input.
        self._last = inputs[0]

    def scan(self) -> None:
        for source in self._inputs:
            source.diagonals = self.diagonals
            source.scan()

    def poll(self) -> int | None:
        """Looks one event ahead on each input, and takes the one that has waited longest."""
        ahead = self._next
        while True:
            event = None
            at = oldest = longest = -1
            for source in self._inputs:
                at += 1
                if ahead[at] is None:
                    ahead[at] = source.poll()
                if ahead[at] is not None and (waited := source.waited_ms()) > longest:
                    event, oldest, longest = ahead[at], at, waited
            if event is None:
                return None
            ahead[oldest] = None
            self._last = self._inputs[oldest]
            if not event & RELEASED:
                self._holders[event] |= 1 << oldest
                return event
            self._holders[event - RELEASED] &= ~(1 << oldest)
            if not self._holders[event - RELEASED]:
                return event

    def waited_ms(self) -> int:
        return self._last.waited_ms()

    def deinit(self) -> None:
        for source in self._inputs:
            source.deinit()
