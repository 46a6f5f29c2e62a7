"""Turns the buttons' events into presses, repeating an arrow that is held."""

from __future__ import annotations

from hal.buttons import RELEASED, RIGHT, Buttons

FIRST_REPEAT_MS = 300
REPEAT_MS = 80


class Keys:
    def __init__(self, buttons: Buttons) -> None:
        self._buttons = buttons
        self.held: int | None = None
        self._wait_ms = 0

    def next(self, ms: int, repeat: bool) -> int | None:
        """At most one press a frame, which bounds a frame's work. The rest stay queued."""
        while True:
            event = self._buttons.poll()
            if event is None:
                break
            if event < RELEASED:
                self.held = event if event <= RIGHT else None
                self._wait_ms = FIRST_REPEAT_MS
                return event
            if event - RELEASED == self.held:
                self.held = None
        if repeat and self.held is not None:
            self._wait_ms -= ms
            if self._wait_ms <= 0:
                self._wait_ms = REPEAT_MS
                return self.held
        return None

    def stop_repeating(self) -> None:
        self.held = None
