"""Buttons wired to ground on a Raspberry Pi, polled through Blinka. It needs CPython.

Blinka's own keypad has no timestamps or debouncing, and hangs when it is released.
"""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from digitalio import DigitalInOut, Pull

from hal.buttons import RELEASED, Buttons
from hal.clock import Clock, elapsed

if TYPE_CHECKING:
    from microcontroller import Pin

_SCAN_SECONDS = 0.004


class PolledButtons(Buttons):
    """`pins` are in the order of hal.buttons.NAMES. A thread scans them, so no tap is missed."""

    def __init__(self, pins: Sequence[Pin], clock: Clock) -> None:
        self._clock = clock
        self._lines = [DigitalInOut(pin) for pin in pins]
        for line in self._lines:
            line.switch_to_input(pull=Pull.UP)
        clock.sleep(1)  # The pull-ups have wires to charge.
        self._last_scan = self._read()
        self._down = list(self._last_scan)
        self._unannounced = {button for button, down in enumerate(self._down) if down}
        self.held_at_start = any(self._down)
        self._events: deque[tuple[int, int]] = deque()
        self._happened = clock.now()
        self._stopping = threading.Event()
        self._scanner = threading.Thread(target=self._keep_scanning, daemon=True)
        self._scanner.start()

    def poll(self) -> int | None:
        if not self._events:
            return None
        event, self._happened = self._events.popleft()
        return event

    def waited_ms(self) -> int:
        return elapsed(self._happened, self._clock.now())

    def deinit(self) -> None:
        self._stopping.set()
        self._scanner.join()
        while self._lines:
            self._lines.pop().deinit()

    def _read(self) -> list[bool]:
        return [not line.value for line in self._lines]

    def _keep_scanning(self) -> None:
        while not self._stopping.wait(_SCAN_SECONDS):
            scan = self._read()
            for button, down in enumerate(scan):
                if down == self._last_scan[button] != self._down[button]:  # Two scans agree.
                    self._down[button] = down
                    if button in self._unannounced:
                        self._unannounced.remove(button)
                    else:
                        event = button if down else button + RELEASED
                        self._events.append((event, self._clock.now()))
            self._last_scan = scan
