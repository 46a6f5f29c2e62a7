from array import array

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boards.profile import load_profile
from dotcade.checkup import suite
from hal.drivers.ws2812_chain import Chain
from tests.profiles import own_profile

IN_ORDER = array("H", range(16)).tobytes()


def test_a_pixel_reaches_its_led_in_the_chains_colour_order(pico):
    display = pico.boot(load_profile("pico-ws2812-32")).display
    assert pico.chain == bytes(3072)
    display.set_palette([0, 0x112233])
    display.fill_rect(16, 17, 1, 1, 1)
    display.show()
    led = 3 * 256 + 31
    assert pico.chain == bytes(3 * led) + b"\x22\x11\x33" + bytes(3 * (1023 - led))
    display.deinit()
    assert pico.chain == bytes(3072)


def test_a_width_that_is_no_multiple_of_four(pico, tmp_path):
    profile = own_profile(tmp_path, "pico-ws2812-16", "[display]\nwidth = 17")
    suite.check_display(pico.boot(profile).display)


def test_a_white_frame_stays_under_the_profiles_current_and_a_dark_one_recovers(pico):
    display = pico.boot(load_profile("pico-ws2812-16")).display
    display.set_palette([0, 0xFFFFFF])
    display.fill_rect(0, 0, 16, 16, 1)
    display.show()
    assert 1100 < 256 + sum(pico.chain) * 20 / 255 <= 1500
    display.fill_rect(1, 0, 15, 16, 0)
    display.show()
    assert set(pico.chain) == {0, 255}


def rows_of(pixels):
    return [memoryview(bytes(pixels[start : start + 4])) for start in range(0, 16, 4)]


@settings(deadline=None, max_examples=150)
@given(
    st.lists(st.integers(0, 0xFFFFFF), min_size=4, max_size=4),
    st.integers(64, 16 * 765),
    st.lists(st.lists(st.integers(0, 3), min_size=16, max_size=16), max_size=5),
)
def test_no_frame_exceeds_the_cap_and_no_led_goes_out_or_brightens(palette, cap, frames):
    chain = Chain(4, 4, IN_ORDER, "RGB", cap)
    chain.set_palette(palette)
    for pixels in frames:
        data = chain.encode(rows_of(pixels))
        wanted = b"".join(palette[index].to_bytes(3) for index in pixels)
        assert sum(data) <= cap
        assert all(bool(full) <= sent <= full for sent, full in zip(data, wanted, strict=True))


@pytest.mark.parametrize("cap", range(1500, 13000, 125))
def test_a_blinking_pixel_does_not_make_the_others_flicker(cap):
    chain = Chain(4, 4, IN_ORDER, "RGB", cap)
    chain.set_palette([0, 0xFFFFFF])
    levels = [chain.encode(rows_of([1] * 15 + [frame % 2]))[0] for frame in range(8)]
    assert len(set(levels[1:])) == 1
