"""MAX7219 and HT16K33 panels. tests/contract/test_adafruit.py holds their bytes to Adafruit's."""

import re
from itertools import product

import pytest

from boards.profile import ProfileError, load_profile
from dotcade.checkup import suite
from tests.profiles import own_profile
from tests.stand_ins.chips import Ht16k33Chip, Max7219Chain

MAX, HT = "pico-max7219", "pico-ht16k33"


def max7219(pico, profile):
    chain = Max7219Chain(profile.panel.tile_count)
    pico.spi, pico.listeners["GP5"] = chain.write, chain.select
    display = pico.boot(profile).display
    assert type(display).__name__ == "Max7219"
    return display, chain


def light(display, x, y):
    display.set_palette([0, 0xFFFFFF])
    display.fill_rect(0, 0, display.width, display.height, 0)
    display.fill_rect(x, y, 1, 1, 1)
    display.show()


def lit(chain):
    """Each module from the board, digit from 0, and its byte."""
    digits = product(range(len(chain.chips)), range(8))
    return [(at, n, byte) for at, n in digits if (byte := chain.chips[at][n + 1])]


@pytest.mark.parametrize(
    ("text", "pixel", "led"),
    [
        ("", (0, 0), (3, 0, 0x80)),
        ("", (31, 2), (0, 2, 0x01)),
        ('first_tile = "top left"', (9, 0), (1, 0, 0x40)),
        ("rotation = 90", (31, 0), (0, 0, 0x80)),
        ("rotation = 180", (31, 7), (0, 0, 0x80)),
        ("rotation = 270", (24, 7), (0, 0, 0x80)),
        ("mirrored = true", (31, 0), (0, 0, 0x80)),
        ("rotation = [0, 90, 0, 0]", (23, 0), (1, 0, 0x80)),
        ("height = 32", (24, 8), (4, 0, 0x80)),
        ('height = 32\nfirst_tile = "bottom right"', (24, 24), (0, 0, 0x80)),
        ("height = 16\nserpentine_tiles = true", (7, 15), (4, 0, 0x80)),
    ],
)
def test_a_pixel_reaches_its_led(pico, tmp_path, text, pixel, led):
    display, chain = max7219(pico, own_profile(tmp_path, MAX, f"[display]\n{text}"))
    assert lit(chain) == []
    light(display, *pixel)
    assert lit(chain) == [led]


def test_the_largest_chain_keeps_the_contract(pico, tmp_path):
    display, chain = max7219(pico, own_profile(tmp_path, MAX, "[display]\nheight = 32"))
    suite.check_display(display)
    light(display, 3, 3)
    display.deinit()
    assert lit(chain) == []


def test_every_colour_but_black_is_lit_and_the_palette_sets_the_intensity(pico, tmp_path):
    display, chain = max7219(pico, own_profile(tmp_path, MAX, "[display]\nintensity = 15"))
    for index in range(3):
        display.fill_rect(24 + index, 0, 1, 1, index)
    for palette, byte, intensity in (([0, 1, 0xFF0000], 0x60, 15), ([0x40, 0, 0x8000], 0xA0, 8)):
        display.set_palette(palette)
        display.show()
        assert (chain.chips[0][1] & 0xE0, chain.chips[3][10]) == (byte, intensity)


def test_backpacks_stack_and_outlive_a_loose_wire(pico, tmp_path):
    pico.i2c = {0x72: Ht16k33Chip(), 0x73: Ht16k33Chip()}
    display = pico.boot(own_profile(tmp_path, HT, "[display]\nheight = 16\naddress = 0x72")).display
    assert type(display).__name__ == "Ht16k33"
    suite.check_display(display)
    light(display, 9, 10)
    assert (pico.i2c[0x72].ram, pico.i2c[0x73].ram[5]) == (bytes(16), 2)
    before = pico.i2c.pop(0x73)
    display.show()
    after = pico.i2c[0x73] = Ht16k33Chip()
    display.show()
    assert (after.ram, after.settings) == (before.ram, before.settings)


@pytest.mark.parametrize("present", [{}, {0x71: Ht16k33Chip()}])
def test_a_backpack_that_does_not_answer_is_named(pico, present):
    pico.i2c = present
    with pytest.raises(Exception, match=r"display: no HT16K33 .* 0x70; check display\.sda_pin=GP4"):
        pico.boot(load_profile(HT))


def test_the_simulators_colour_and_current(tmp_path):
    profile = own_profile(tmp_path, MAX, '[display]\ncolour = "blue"\nintensity = 15')
    assert (profile.as_lit(0x010000), profile.as_lit(0)) == (profile.panel.led_colour, 0)
    assert profile.milliamps(bytes(254) + b"\1\2", [0, 1, 0xFFFFFF]) == 4 * 8 + 9
    assert not profile.panel.powered_by(profile.board)
    assert load_profile("pico-hub75").panel.led_colour is None


@pytest.mark.parametrize(
    ("base", "text", "said"),
    [
        (MAX, "width = 30", "display.width: must be a multiple of a tile's width, 8"),
        (MAX, "width = 128\nheight = 32", "takes 64 modules, of 32 at most"),
        (MAX, "rotation = [0, 90]", "display.rotation: gives 2 values for 4 tiles"),
        (MAX, "rotation = [0, 45, 0, 0]", "display.rotation: must hold 0, 90, 180 or 270"),
        (MAX, 'colour_order = "RGB"', "display.colour_order: no such key"),
        (
            MAX,
            'data_pin = "GP4"',
            "display.data_pin: GP4 cannot be SPI's TX; free for it: GP3, GP7",
        ),
        (
            MAX,
            'clock_pin = "GP10"',
            "GP10 is not on the SPI controller of GP3; free for it: GP2, GP6",
        ),
        (HT, "rotation = 90", "display.height: must be a multiple of a tile's height, 16"),
        (HT, "height = 16\nrotation = [0, 90]", "cannot mix upright and sideways"),
        (HT, "address = 70", "display.address: cannot be 0x46; choose from 0x70"),
        (HT, "height = 16\naddress = 0x77", "takes 2 modules, of 1 at most"),
        (HT, 'sda_pin = "GP3"', "display.sda_pin: GP3 cannot be SDA"),
        (HT, 'scl_pin = "GP7"', "GP7 is not on the I2C controller of GP4; free for it: GP1, GP5,"),
    ],
)
def test_a_mistake_is_named(tmp_path, base, text, said):
    with pytest.raises(ProfileError, match=re.escape(said)):
        own_profile(tmp_path, base, f"[display]\n{text}")
