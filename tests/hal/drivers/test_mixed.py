from dotcade.checkup import suite
from hal.buttons import LEFT, RELEASED, UP, A, B
from hal.drivers.mixed import MixedButtons
from hal.drivers.no_buzzer import NoBuzzer
from hal.drivers.renumbered import Renumbered
from tests.profiles import own_profile, pins_of

TWO_SETS = """
[buttons]
[[inputs]]
kind = "pins"
a = "GP26"
left = "GP27"
"""


def test_two_sets_of_buttons_act_as_one(pico, tmp_path):
    profile = own_profile(tmp_path, "pico-hub75", TWO_SETS)
    buttons, pins = pico.boot(profile).buttons, pins_of(profile, "buttons")
    assert type(buttons).__name__ == MixedButtons.__name__

    def move(button, down):
        pico.ground({A: "GP26", LEFT: "GP27"}.get(button, pins[button]), down)
        pico.advance(5)

    suite.check_buttons(buttons, move)
    buttons.deinit()
    assert pico.pins["GP26"].owner is pico.pins["GP16"].owner is None


def test_a_button_is_down_until_its_last_holder_lets_go(pico, tmp_path):
    buttons = pico.boot(own_profile(tmp_path, "pico-hub75", TWO_SETS)).buttons
    for pin, down in (("GP20", True), ("GP26", True), ("GP20", False)):
        pico.ground(pin, down)
        pico.advance(5)
    assert list(iter(buttons.poll, None)) == [A, A]
    pico.ground("GP26", False)
    pico.advance(7)
    assert (buttons.poll(), buttons.waited_ms()) == (A + RELEASED, 7)


def test_a_button_held_on_any_input_starts_the_self_test(pico, tmp_path):
    pico.ground("GP27", True)
    assert pico.boot(own_profile(tmp_path, "pico-hub75", TWO_SETS)).buttons.held_at_start


def test_renumbered_keys(pico, tmp_path):
    scanner = pico.boot(own_profile(tmp_path, "pico-hub75")).buttons
    buttons = Renumbered(scanner, (B, UP))
    for pin, down in (("GP16", True), ("GP17", True), ("GP16", False)):
        pico.ground(pin, down)
    assert list(iter(buttons.poll, None)) == [B, UP, B + RELEASED]


def test_a_build_with_no_buzzer(pico, tmp_path):
    buzzer = pico.boot(own_profile(tmp_path, "pico-hub75", "buzzer = false")).buzzer
    assert type(buzzer).__name__ == NoBuzzer.__name__ and pico.pins["GP22"].owner is None
    suite.check_buzzer(buzzer)
