from boards.profile import load_profile
from hal.buttons import EXTRA, RELEASED, UP, A
from tests.profiles import own_profile

PROFILE = load_profile("pico-hub75")


def test_a_button_held_at_power_on_is_noted_and_is_no_event(pico):
    pico.ground("GP20", True)
    buttons = pico.boot(PROFILE).buttons
    assert buttons.held_at_start is True
    pico.ground("GP20", False)
    pico.ground("GP20", True)
    assert [buttons.poll(), buttons.poll()] == [A, None]


def test_an_event_says_how_long_it_waited_across_the_clocks_wrap(pico):
    buttons = pico.boot(PROFILE).buttons
    assert buttons.held_at_start is False
    pico.ground("GP16", True)
    pico.advance(70)
    assert pico.ms < 70
    assert (buttons.poll(), buttons.waited_ms()) == (UP, 70)


def test_a_release_lost_to_a_full_queue_leaves_no_button_stuck(pico):
    buttons = pico.boot(PROFILE).buttons
    pico.ground("GP16", True)
    for count in range(100):
        pico.ground("GP20", count % 2 == 0)
    pico.ground("GP16", False)
    events = list(iter(buttons.poll, None))
    assert events[-2:] == [UP + RELEASED, A + RELEASED]
    assert events.count(A) == events.count(A + RELEASED)
    pico.ground("GP16", True)
    assert [buttons.poll(), buttons.poll()] == [UP, None]


def test_a_seventh_button(pico, tmp_path):
    buttons = pico.boot(own_profile(tmp_path, "pico-hub75", '[buttons]\nextra = "GP26"')).buttons
    pico.ground("GP26", True)
    assert buttons.poll() == EXTRA
