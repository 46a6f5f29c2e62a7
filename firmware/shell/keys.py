"""Turns the buttons' events into presses, repeating an arrow that is held."""

from __future__ import annotations

from hal.buttons import RELEASED, RIGHT, SECOND_PAD, WHEEL, Buttons

FIRST_REPEAT_MS = 300
REPEAT_MS = 80


class Keys:
    """A second pad's presses count as the first's. Only `down` and `struck` tell them apart."""

    # Each of these has a bit for each button.
    down = 0
    struck = 0  # Pressed since a game last cleared this.
    claimed = 0  # A game reads these from the two above, so they make no presses.

    def __init__(self, buttons: Buttons) -> None:
        self._buttons = buttons
        self._arrows: list[int] = []  # Those that are down, oldest first.
        self._repeating: int | None = None
        self._wait_ms = 0

    @property
    def held(self) -> int | None:
        """Of the arrows that are down, the one that was pressed last."""
        return self._arrows[-1] % SECOND_PAD if self._arrows else None

    def next(self, ms: int, repeat: bool) -> int | None:
        """At most one press a frame, which bounds a frame's work. The rest stay queued."""
        self._buttons.diagonals = self.claimed > 0
        while (event := self._buttons.poll()) is not None:
            if event >= WHEEL:
                return event
            source = event & ~RELEASED
            button = source % SECOND_PAD
            if source in self._arrows:
                self._arrows.remove(source)
            if event & RELEASED:
                self.down &= ~(1 << source)
                if button == self._repeating:
                    self._repeating = None
                continue
            self.down |= 1 << source
            if self.claimed >> button & 1:
                self.struck |= 1 << source
                continue
            self._repeating, self._wait_ms = None, FIRST_REPEAT_MS
            if button <= RIGHT:
                self._arrows.append(source)
                self._repeating = button
            return button
        if repeat and self._repeating is not None:
            self._wait_ms -= ms
            if self._wait_ms <= 0:
                self._wait_ms = REPEAT_MS
                return self._repeating
        return None

    def stop_repeating(self) -> None:
        self._repeating = None

    def release_all(self) -> None:
        self.down, self._arrows, self._repeating = 0, [], None
