import re

import pytest

from boards.profile import ProfileError, load_profile
from dotcade.checkup import suite
from hal.buttons import EXTRA, NAMES, B
from tests.profiles import own_profile
from tests.stand_ins.circuitpython import Machine
from tests.stand_ins.pybadge import ShiftRegister

PROFILE = load_profile("pybadge")


@pytest.fixture
def badge():
    with Machine("pybadge").running() as machine:
        yield machine


def test_the_screen_draws_each_pixel_as_a_dot(badge):
    display = badge.boot(PROFILE).display
    assert type(display).__name__ == "LedScreen" and not badge.displays_released
    display.set_palette([0, 0xFF3700])
    display.show()
    display.fill_rect(39, 31, 1, 1, 1)
    unlit = badge.screen.colour_at(156, 124)
    display.show()
    row = [badge.screen.colour_at(x, 126) for x in range(152, 160)]
    assert row == [unlit] * 3 + [0] + [0xFF8000] * 3 + [0] and 0 < unlit < 0x202020
    assert badge.screen.colour_at(156, 127) == 0


def test_a_smaller_panel_is_centred(badge, tmp_path):
    display = badge.boot(own_profile(tmp_path, "pybadge", "[display]\nwidth = 64")).display
    display.set_palette([0xFFFFFF])
    display.show()
    lit = [x for x in range(160) if badge.screen.colour_at(x, 64)]
    assert (lit[0], lit[-1], badge.screen.colour_at(80, 31)) == (16, 143, 0)


def test_the_keys(badge):
    buttons, keys = badge.boot(PROFILE).buttons, badge.shift_register
    assert type(badge.pins["BUTTON_OUT"].owner).__name__ == "ShiftRegisterKeys"
    assert not buttons.held_at_start
    suite.check_buttons(buttons, lambda button, down: keys.press(NAMES[button], down))
    keys.press("start", True)
    keys.press("select", True)
    assert [buttons.poll(), buttons.poll()] == [B, EXTRA]


def test_the_keys_as_they_are_shifted_out(badge):
    from hal.drivers.shift_keys import ShiftKeys

    buttons = ShiftKeys(*(badge.pins[f"BUTTON_{name}"] for name in ("CLOCK", "OUT", "LATCH")))
    keys = badge.shift_register
    suite.check_buttons(buttons, lambda n, down: keys.press(keys.KEYS[n], down), len(keys.KEYS))


@pytest.mark.parametrize("key", ShiftRegister.KEYS)
def test_any_key_held_at_the_start_is_noted(badge, key):
    badge.shift_register.press(key, True)
    assert badge.boot(PROFILE).buttons.held_at_start


def test_the_speaker(badge):
    amplifier = []
    badge.listeners["SPEAKER_ENABLE"] = amplifier.append
    buzzer = badge.boot(PROFILE).buzzer
    assert type(buzzer).__name__ == "DacSpeaker"
    suite.check_buzzer(buzzer, badge.pins["SPEAKER"].owner.sounding)
    buzzer.deinit()
    assert amplifier == [True, False]


@pytest.mark.parametrize(
    ("base", "text", "said"),
    [
        ("pybadge", '[buzzer]\nkind = "piezo"\npin = "SPEAKER"', "not SPEAKER, which goes to a"),
        ("pybadge", '[buzzer]\npin = "A2"', "A2 is no analogue output; free for it: A1, SPEAKER"),
        ("pico-hub75", '[display]\nkind = "screen"\nwidth = 8\nheight = 8', "Pico has no screen"),
        ("pico-hub75", '[[inputs]]\nkind = "pybadge-keys"', "Pico has no such keys"),
    ],
)
def test_a_mistake_is_named(tmp_path, base, text, said):
    with pytest.raises(ProfileError, match=re.escape(said)):
        own_profile(tmp_path, base, text)
