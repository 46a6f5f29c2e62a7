"""Where a chain starts, how it winds, and how each tile hangs."""

import re
from array import array
from dataclasses import replace
from itertools import product

import pytest

from boards.parts.tiled import CORNERS, TURNS
from boards.profile import ProfileError, load_profile
from tests.commands import output_of
from tests.profiles import own_profile

STRIP = replace(load_profile("pico-ws2812-16").panel, serpentine=False)


def places(width, height, tile_width, tile_height, **keys):
    size = {"width": width, "height": height, "tile_width": tile_width, "tile_height": tile_height}
    return list(array("H", replace(STRIP, **size, **keys).places(tile_width * tile_height)))


def picture(width, *sizes, **keys):
    digits = "".join(f"{place:x}" for place in places(width, *sizes, **keys))
    return " ".join(digits[start : start + width] for start in range(0, len(digits), width))


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ({}, "012 345"),
        ({"serpentine": True}, "012 543"),
        ({"mirrored": True}, "210 543"),
        ({"rotation": 90}, "420 531"),
        ({"rotation": 180}, "543 210"),
        ({"rotation": 270}, "135 024"),
        ({"rotation": 90, "mirrored": True, "serpentine": True}, "034 125"),
    ],
)
def test_one_tile(keys, rows):
    assert picture(3, 2, 3, 2, **keys) == rows


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ({"serpentine": True}, "0145 3276 89cd bafe"),
        ({"serpentine_tiles": True}, "0145 2367 cd89 efab"),
        ({"first_tile": "bottom left"}, "89cd abef 0145 2367"),
        ({"chain_along": "columns", "serpentine_tiles": True}, "01cd 23ef 4589 67ab"),
        ({"rotation": (0, 90, 180, 270)}, "0164 2375 badf 98ce"),
        ({"mirrored": (True, False, False, True)}, "1045 3267 89dc abfe"),
    ],
)
def test_tiles_follow_one_another(keys, rows):
    assert picture(4, 4, 2, 2, **keys) == rows


def test_every_layout_uses_each_led_once():
    names = "first_tile", "chain_along", "serpentine_tiles", "rotation", "mirrored"
    for values in product(CORNERS, ("rows", "columns"), (False, True), TURNS, (False, True)):
        assert sorted(places(12, 6, 4, 3, **dict(zip(names, values, strict=True)))) == [*range(72)]


@pytest.mark.parametrize("base", ["pico-ws2812-32", "pico-max7219", "pico-hub75", "pi-hub75"])
def test_every_kind_has_the_same_keys(tmp_path, base):
    text = '[display]\nfirst_tile = "bottom left"\nchain_along = "columns"\nrotation = 180'
    panel = own_profile(tmp_path, base, text + "\nmirrored = true").panel
    first = panel.chain()[0]
    assert (first.x, first.y + first.height) == (0, panel.height)
    assert (first.turn, first.mirrored) == (180, True)


@pytest.mark.parametrize(
    ("base", "text", "said"),
    [
        ("pico-ws2812-32", "mirrored = [true]", "mirrored: gives 1 values for 4 tiles"),
        ("pico-ws2812-32", "mirrored = [1, 0, 0, 0]", "mirrored: must hold true or false"),
        ("pico-hub75", "width = 128\nrotation = [0, 90]", "cannot mix upright and sideways"),
        ("pico-hub75", "rotation = 90", "as the panel hangs, on its side"),
    ],
)
def test_a_mistake_is_named(tmp_path, base, text, said):
    with pytest.raises(ProfileError, match=re.escape(said)):
        own_profile(tmp_path, base, f"[display]\n{text}")


def test_a_panel_that_is_built_into_its_board_is_neither_bought_nor_wired(tmp_path):
    source = own_profile(tmp_path, "pico-ws2812-8", "[display]\nbuilt_in = true").source
    said = output_of("boards", source, "-o", tmp_path / "wiring.svg")
    assert not re.search("WS2812B|74AHCT|Supply|DIN", said) and "push buttons" in said
