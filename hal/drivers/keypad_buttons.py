"""Buttons wired to ground, scanned in the background by CircuitPython's keypad."""

from __future__ import annotations

from time import sleep

from digitalio import DigitalInOut, Pull
from keypad import Event, Keys
from supervisor import ticks_ms

from hal.buttons import RELEASED, Buttons
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from keypad import ShiftRegisterKeys
    from microcontroller import Pin


class KeypadButtons(Buttons):
    """`pins` are in the order of hal.buttons.NAMES."""

    _keys: Keys | ShiftRegisterKeys

    def __init__(self, pins: Sequence[Pin]) -> None:
        # keypad says nothing of a button that is already down, so look before it takes the pins.
        lines = list(map(DigitalInOut, pins))
        for line in lines:
            line.switch_to_input(Pull.UP)
        sleep(0.001)  # The pull-ups have wires to charge.
        for line in lines:
            if not line.value:
                self.held_at_start = True
            line.deinit()
        # Two scans must agree, which outlasts a bounce and delays a press by 8 ms at most.
        self._keys = Keys(pins, value_when_pressed=False, interval=0.004, debounce_threshold=2)
        self._queue = self._keys.events
        self._event = Event()
        self._happened = ticks_ms()
        self._down = 0

    def poll(self) -> int | None:
        event = self._event
        while self._queue.get_into(event):
            button = event.key_number
            if event.pressed != self._down >> button & 1:
                self._down ^= 1 << button
                self._happened = event.timestamp
                return button if event.pressed else button + RELEASED
        if self._queue.overflowed:
            # The newest events were lost, so let go of whatever seems to be held.
            self._happened = ticks_ms()
            for button in range(RELEASED):
                if self._down >> button & 1:
                    self._down ^= 1 << button
                    return button + RELEASED
            self._queue.clear()
        return None

    def waited_ms(self) -> int:
        return elapsed(self._happened, ticks_ms())

    def deinit(self) -> None:
        self._keys.deinit()
