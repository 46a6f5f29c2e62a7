"""Every USB or Bluetooth gamepad and keyboard of a Raspberry Pi, through evdev. It needs CPython.

The kernel queues their events, so none is lost. They are not grabbed, so Ctrl-C still works.
"""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import evdev
from evdev import ecodes

from hal.buttons import DOWN, EXTRA, LEFT, RELEASED, RIGHT, UP, A, B, Buttons
from hal.clock import Clock, elapsed

_13TH = ecodes.BTN_TRIGGER + 12
_KEYS = {
    code: button
    for button, codes in {
        # A D-pad may be a plain joystick's 13th to 16th buttons, or an Xbox pad's four spare ones.
        UP: (ecodes.KEY_UP, ecodes.BTN_DPAD_UP, _13TH, ecodes.BTN_TRIGGER_HAPPY3),
        DOWN: (ecodes.KEY_DOWN, ecodes.BTN_DPAD_DOWN, _13TH + 2, ecodes.BTN_TRIGGER_HAPPY4),
        LEFT: (ecodes.KEY_LEFT, ecodes.BTN_DPAD_LEFT, _13TH + 3, ecodes.BTN_TRIGGER_HAPPY1),
        RIGHT: (ecodes.KEY_RIGHT, ecodes.BTN_DPAD_RIGHT, _13TH + 1, ecodes.BTN_TRIGGER_HAPPY2),
        # A plain joystick's first three buttons are its trigger and two thumbs.
        A: (
            ecodes.KEY_ENTER,
            ecodes.KEY_KPENTER,
            ecodes.KEY_SPACE,
            ecodes.BTN_A,
            ecodes.BTN_TRIGGER,
        ),
        B: (ecodes.KEY_ESC, ecodes.BTN_B, ecodes.BTN_START, ecodes.BTN_THUMB),
        EXTRA: (ecodes.KEY_F2, ecodes.BTN_X, ecodes.BTN_THUMB2),
    }.items()
    for code in codes
}
_AXES = {
    **dict.fromkeys((ecodes.ABS_X, ecodes.ABS_HAT0X), (LEFT, RIGHT)),
    **dict.fromkeys((ecodes.ABS_Y, ecodes.ABS_HAT0Y), (UP, DOWN)),
}
_PAD_BUTTONS = {ecodes.BTN_A, ecodes.BTN_TRIGGER}  # A touchpad has axes too, but neither of these.
_PUSHED, _LET_GO = 0.6, 0.4
_SEARCH_MS = 1000

_Holder = tuple[str, int, int]  # A device's path, and the type and code of a key or an axis.


def _code(key: int | str) -> int:
    if isinstance(key, str) and key not in ecodes.ecodes:
        raise ValueError(
            f"inputs.usb: Linux has no key {key} (`python -m evdev.evtest` names them)"
        )
    return key if isinstance(key, int) else ecodes.ecodes[key]


class UsbButtons(Buttons):
    """`keys` has further codes, or their names, for each button. They overrule the usual ones."""

    def __init__(self, clock: Clock, keys: Sequence[Sequence[int | str]] = ()) -> None:
        self._keys = _KEYS | {_code(key): at for at, own in enumerate(keys) for key in own}
        self._clock = clock
        self._devices: dict[str, evdev.InputDevice[str]] = {}
        self._ranges: dict[_Holder, tuple[int, int]] = {}
        self._holders: dict[_Holder, int] = {}
        self._events: deque[tuple[int, float]] = deque()
        self._happened = time.time()
        self._search()
        # Only a pad counts: the Enter that started the console may still be down.
        self.held_at_start = any(
            code in self._keys and code >= ecodes.BTN_MISC
            for device in self._devices.values()
            for code in device.active_keys()
        )

    def scan(self) -> None:
        if elapsed(self._searched, self._clock.now()) >= _SEARCH_MS:
            self._search()
        for path, device in list(self._devices.items()):
            try:
                while event := device.read_one():
                    self._take((path, event.type, event.code), event.value, event.timestamp())
            except OSError:
                self._drop(path)

    def poll(self) -> int | None:
        self.scan()
        if not self._events:
            return None
        event, self._happened = self._events.popleft()
        return event

    def waited_ms(self) -> int:
        return max(0, round((time.time() - self._happened) * 1000))

    def deinit(self) -> None:
        for path in list(self._devices):
            self._drop(path)

    def _search(self) -> None:
        self._searched = self._clock.now()
        for path in set(evdev.list_devices()) - set(self._devices):
            with suppress(OSError):  # It may have gone again.
                device = evdev.InputDevice(path)
                able = device.capabilities(absinfo=False)
                if _PAD_BUTTONS.intersection(able.get(ecodes.EV_KEY, ())):
                    for axis in _AXES.keys() & able.get(ecodes.EV_ABS, ()):
                        limits = device.absinfo(axis)
                        self._ranges[path, ecodes.EV_ABS, axis] = limits.min, limits.max
                self._devices[path] = device

    def _drop(self, path: str) -> None:
        self._devices.pop(path).close()
        self._ranges = {holder: ends for holder, ends in self._ranges.items() if holder[0] != path}
        for holder in [holder for holder in self._holders if holder[0] == path]:
            self._hold(holder, None, time.time())

    def _take(self, holder: _Holder, value: int, moment: float) -> None:
        _, kind, code = holder
        if kind == ecodes.EV_KEY and code in self._keys and value != evdev.KeyEvent.key_hold:
            self._hold(holder, self._keys[code] if value else None, moment)
        elif holder in self._ranges:
            low, high = self._ranges[holder]
            lean = (2 * value - low - high) / (high - low or 1)
            button = _AXES[code][lean > 0]
            needed = _LET_GO if self._holders.get(holder) == button else _PUSHED
            self._hold(holder, button if abs(lean) > needed else None, moment)

    def _hold(self, holder: _Holder, button: int | None, moment: float) -> None:
        """A button is down for as long as any key or axis holds it."""
        before = self._holders.pop(holder, None)
        if button is not None:
            self._holders[holder] = button
        if before is not None and before not in self._holders.values():
            self._events.append((before + RELEASED, moment))
        if button not in (None, before):
            self._events.append((self._holders[holder], moment))
