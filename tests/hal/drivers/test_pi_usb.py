"""The real evdev's codes and events, from devices that stand in for the kernel's."""

import sys
import time
from collections import deque

import pytest

from boards import pi
from dotcade.checkup import suite
from hal.buttons import DOWN, EXTRA, LEFT, RELEASED, RIGHT, UP, A, B
from tests.profiles import own_profile
from tests.stand_ins.raspberry_pi import RaspberryPi

if sys.platform != "linux":
    pytest.skip("evdev needs Linux", allow_module_level=True)

import evdev
from evdev import ecodes

KEYS = ["KEY_UP", "KEY_DOWN", "KEY_LEFT", "KEY_RIGHT", "KEY_ENTER", "KEY_ESC", "KEY_F2"]


class Device:
    def __init__(self, keys, axes=None, held=()):
        self._keys, self._axes = [ecodes.ecodes[key] for key in keys], axes or {}
        self._held = [ecodes.ecodes[key] for key in held]
        self._events = deque()
        self.gone = self.closed = False

    def send(self, name, value, seconds_ago=0):
        kind = ecodes.EV_ABS if str(name).startswith("ABS") else ecodes.EV_KEY
        seconds, micro = divmod(int((time.time() - seconds_ago) * 1e6), 10**6)
        code = ecodes.ecodes.get(name, name)
        self._events.append(evdev.InputEvent(seconds, micro, kind, code, value))

    def capabilities(self, absinfo):
        return {ecodes.EV_KEY: self._keys, ecodes.EV_ABS: list(self._axes)}

    def absinfo(self, axis):
        return evdev.AbsInfo(0, *self._axes[axis], 0, 0, 0)

    def active_keys(self):
        return self._held

    def read_one(self):
        if self.gone:
            raise OSError(19, "No such device")
        return self._events.popleft() if self._events else None

    def close(self):
        self.closed = True


def gamepad(held=()):
    axes = {ecodes.ABS_X: (0, 255), ecodes.ABS_Y: (-32768, 32767), ecodes.ABS_HAT0X: (-1, 1)}
    return Device(["BTN_SOUTH", "BTN_EAST"], axes, held)


@pytest.fixture
def start(tmp_path, monkeypatch):
    def started(devices, keys=""):
        monkeypatch.setattr(evdev, "list_devices", lambda: list(devices))
        monkeypatch.setattr(evdev, "InputDevice", devices.__getitem__)
        profile = own_profile(tmp_path, "pi5-hub75-usb", f'[[inputs]]\nkind = "usb"\n{keys}')
        return pi.build_console(profile, tmp_path).buttons

    with RaspberryPi(tmp_path, "RASPBERRY_PI_5").running():
        yield started


def test_a_keyboard(start):
    keyboard = Device(KEYS, held=["KEY_ENTER"])
    buttons = start({"event0": keyboard})
    assert type(buttons).__name__ == "UsbButtons" and not buttons.held_at_start
    keyboard.send("KEY_ENTER", 2)
    keyboard.send("KEY_ENTER", 0)
    assert buttons.poll() is None
    suite.check_buttons(buttons, lambda n, down: keyboard.send(KEYS[n], int(down)), EXTRA + 1)
    keyboard.send("KEY_SPACE", 1, seconds_ago=2)
    assert buttons.poll() == A and buttons.waited_ms() >= 2000
    buttons.deinit()
    assert keyboard.closed


def test_a_gamepads_stick_and_hat_but_no_touchpad(start):
    pad, touchpad = gamepad(held=["BTN_EAST"]), Device(["BTN_TOUCH"], {ecodes.ABS_X: (0, 999)})
    buttons = start({"event0": pad, "event1": touchpad})
    assert buttons.held_at_start
    touchpad.send("ABS_X", 0)
    for name, value in (
        *(("ABS_X", value) for value in (140, 220, 190, 220, 0, 127)),
        *(("ABS_Y", value) for value in (-32768, 0, 32767)),
        ("ABS_HAT0X", 1),
    ):
        pad.send(name, value)
    expected = [RIGHT, RIGHT + RELEASED, LEFT, LEFT + RELEASED, UP, UP + RELEASED, DOWN, RIGHT]
    assert list(iter(buttons.poll, None)) == expected


def test_a_pad_that_is_pulled_out_lets_go_and_works_once_it_is_back(start, monkeypatch):
    devices = {"event0": gamepad()}
    buttons = start(devices)
    monkeypatch.setattr("hal.drivers.pi_usb._SEARCH_MS", 0)
    devices["event0"].send("BTN_SOUTH", 1)
    assert buttons.poll() == A
    devices.pop("event0").gone = True
    assert [buttons.poll(), buttons.poll()] == [A + RELEASED, None]
    devices["event0"] = gamepad()
    devices["event0"].send("ABS_HAT0X", -1)
    assert buttons.poll() == LEFT


@pytest.mark.parametrize("codes", [(300, 301, 302, 303), (706, 705, 707, 704)])
def test_a_d_pad_that_is_four_buttons(start, codes):
    pad = Device(["BTN_TRIGGER"])
    buttons = start({"event0": pad})
    for code in codes:
        pad.send(code, 1)
    assert list(iter(buttons.poll, None)) == [UP, RIGHT, DOWN, LEFT]


def test_a_profile_maps_any_key(start):
    pad = gamepad()
    buttons = start({"event0": pad}, 'up = ["key_w", 293]\na = "BTN_EAST"\nb = 304')
    for key in ("KEY_W", 293, "BTN_EAST", "BTN_SOUTH", "KEY_DOWN"):
        pad.send(key, 1)
    assert list(iter(buttons.poll, None)) == [UP, UP, A, B, DOWN]
    with pytest.raises(pi.HardwareError, match="has no key KEY_WW"):
        start({}, 'up = "KEY_WW"')


def test_a_user_outside_the_input_group_is_told(start, tmp_path, monkeypatch):
    (tmp_path / "event0").touch()
    monkeypatch.setattr("os.access", lambda path, mode: path.name != "event0")
    with pytest.raises(pi.HardwareError, match=r"adduser \$USER input"):
        start({})
