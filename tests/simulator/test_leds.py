import random

import pygame
import pytest
from PIL import Image

from boards.profile import load_profile
from simulator.leds import Leds
from simulator.picture import picture, save_picture
from tests.profiles import BUILT_IN

HUB75, WS2812 = load_profile("pico-hub75"), load_profile("pico-ws2812-16")
SCALE = 20


def one_led(profile, colour):
    """A picture with only the LED at 1,1 lit. Its middle is at 30,30."""
    pixels = bytearray(profile.width * profile.height)
    pixels[profile.width + 1] = 1
    return picture(profile, pixels, (0, colour), SCALE)


def test_an_led_is_round_and_glows():
    red = one_led(HUB75, 0xFF0000).getchannel("R").getpixel
    dark = one_led(HUB75, 0).getchannel("R").getpixel
    assert red((30, 30)) == 255
    assert min(red((35, 30)), red((30, 35))) > 220
    assert red((36, 36)) < 90
    assert dark((40, 30)) + 20 < red((40, 30)) < 90
    assert red((70, 30)) == dark((70, 30))


def test_shades_too_dark_for_the_bit_depth_go_black():
    assert one_led(HUB75, 0x0F0F0F) == one_led(HUB75, 0)
    assert one_led(WS2812, 0x0F0F0F) != one_led(WS2812, 0)
    assert one_led(HUB75, 0x1F0000) == one_led(HUB75, 0x100000)


def test_the_dimmest_shade_is_plainly_lit():
    unlit, dim, bright = (one_led(HUB75, c).getpixel((30, 30))[1] for c in (0, 0x101010, 0xFFFFFF))
    assert 3 * unlit < dim < bright / 2


@pytest.mark.parametrize("scale", [1, 2, 5, 14])
def test_repainting_the_changes_equals_painting_afresh(scale):
    chance = random.Random(scale)
    leds, pixels, palette = Leds(WS2812, scale), bytearray(256), [0, 0xFFFFFF, 0xFF1000, 0x10]
    leds.draw(bytes(pixels), palette)
    for turn in range(60):
        shown = leds.surface.copy()
        for _ in range(chance.choice((0, 1, 2, 5))):
            pixels[chance.randrange(256)] = chance.randrange(4)
        if turn % 20 == 19:
            palette[1] >>= 1
        for area in leds.draw(bytes(pixels), palette):
            shown.blit(leds.surface, area, area)
        fresh = picture(WS2812, pixels, palette, scale)
        assert pygame.image.tobytes(shown, "RGB") == fresh.tobytes()


def test_one_changed_led_repaints_only_its_surroundings():
    leds, dark = Leds(HUB75, 10), bytes(2048)
    leds.draw(dark, (0, 255))
    assert leds.draw(dark, (0, 255)) == []
    assert leds.draw(dark[:325] + b"\1" + dark[326:], (0, 255)) == [pygame.Rect(40, 40, 30, 30)]


@pytest.mark.parametrize("profile", BUILT_IN, ids=lambda profile: profile.name)
def test_a_saved_picture_has_the_panels_shape(profile, tmp_path):
    save_picture(tmp_path / "a.png", profile, bytes(profile.width * profile.height), (0,))
    with Image.open(tmp_path / "a.png") as image:
        assert image.width * profile.height == image.height * profile.width
        assert 448 <= image.height <= 512 or image.width == 896
