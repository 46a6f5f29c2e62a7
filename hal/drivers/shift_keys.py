"""Eight keys behind a shift register, high when pressed, as on a PyBadge."""

from __future__ import annotations

from digitalio import DigitalInOut
from keypad import Event, ShiftRegisterKeys
from supervisor import ticks_ms

from hal.drivers.keypad_buttons import KeypadButtons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_KEYS = 8


class ShiftKeys(KeypadButtons):
    """Numbers the keys in the order in which they are shifted out."""

    def __init__(self, clock: Pin, data: Pin, latch: Pin) -> None:
        # keypad says nothing of a key that is already down, so look before it takes the pins.
        lines = ticks, keys, hold = DigitalInOut(clock), DigitalInOut(data), DigitalInOut(latch)
        ticks.switch_to_output(False)
        hold.switch_to_output(False)
        hold.value = True
        for _ in range(_KEYS):
            ticks.value = False
            if keys.value:
                self.held_at_start = True
            ticks.value = True
        hold.value = False
        for line in lines:
            line.deinit()
        self._keys = ShiftRegisterKeys(
            clock=clock,
            data=data,
            latch=latch,
            key_count=_KEYS,
            value_when_pressed=True,
            interval=0.004,
            debounce_threshold=2,
        )
        # Not shared with KeypadButtons, where a further method would cost every Pico some heap.
        self._queue = self._keys.events
        self._event = Event()
        self._happened = ticks_ms()
        self._down = 0
