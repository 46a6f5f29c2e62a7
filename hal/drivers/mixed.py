"""Several inputs as one."""

from __future__ import annotations

from hal.buttons import RELEASED, Buttons


class MixedButtons(Buttons):
    """Every press counts, and a button is released once no input holds it."""

    def __init__(self, *inputs: Buttons) -> None:
        self.held_at_start = any(source.held_at_start for source in inputs)
        self._inputs = inputs
        self._next: list[int | None] = [None] * len(inputs)
        self._holders = [0] * RELEASED  # For each button, a bit for each input.
        self._last = inputs[0]

    def scan(self) -> None:
        for source in self._inputs:
            source.scan()

    def poll(self) -> int | None:
        while True:
            at = self._oldest()
            event = self._next[at]
            if event is None:
                return None
            self._next[at] = None
            self._last = self._inputs[at]
            if event < RELEASED:
                self._holders[event] |= 1 << at
                return event
            self._holders[event - RELEASED] &= ~(1 << at)
            if not self._holders[event - RELEASED]:
                return event

    def waited_ms(self) -> int:
        return self._last.waited_ms()

    def deinit(self) -> None:
        for source in self._inputs:
            source.deinit()

    def _oldest(self) -> int:
        """Look one event ahead on each input, and say whose has waited longest."""
        oldest, longest = 0, -1
        for at in range(len(self._inputs)):
            source = self._inputs[at]
            if self._next[at] is None:
                self._next[at] = source.poll()
            if self._next[at] is not None and (waited := source.waited_ms()) > longest:
                oldest, longest = at, waited
        return oldest
