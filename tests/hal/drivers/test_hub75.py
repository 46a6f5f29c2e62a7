import random
from itertools import permutations, product

import pytest

from firmware.ui import palette as theme
from hal.framebuffer import Framebuffer
from tests.profiles import FLASHABLE, own_profile
from tests.stand_ins.circuitpython import Machine


@pytest.mark.parametrize("depth", [2, 3, 4, 5])
@pytest.mark.parametrize("distinct", [1, 2, 5, 32])
def test_it_lights_what_the_simulator_shows_and_keeps_equal_colours_apart(
    pico, tmp_path, depth, distinct
):
    profile = own_profile(tmp_path, "pico-hub75", f"[display]\nbit_depth = {depth}")
    chance = random.Random(distinct)
    colours = [0] + [chance.getrandbits(24) for _ in range(distinct - 1)]
    palette = [colours[index % distinct] for index in range(32)]
    display, reference = pico.boot(profile).display, Framebuffer(64, 32)
    for target in (display, reference):
        target.set_palette(palette)
        for index in range(32):
            target.fill_rect(index, index // 2, 9, 3, index)
            target.stamp(63 - index, 1, [index * 0x1234567 % (1 << 30)], index)
    display.show()
    assert display.snapshot() == reference.snapshot()
    lit = [profile.as_lit(colour) for colour in palette]
    assert pico.matrix.lit() == [lit[index] for index in reference.snapshot()]


@pytest.mark.parametrize(
    "profile", [p for p in FLASHABLE if p.panel.kind == "hub75"], ids=lambda profile: profile.name
)
def test_no_setting_makes_a_built_in_panel_convert_its_frames(profile):
    brightnesses = range(-1, theme.BRIGHTEST + 1)  # -1 is the attract screen's.
    players = permutations(range(len(theme.PLAYER_CHOICES)), 2)
    with Machine(profile.board.id).running() as machine:
        display = machine.boot(profile).display
        display.fill_rect = lambda *rectangle: None  # Clearing would be most of the time.
        direct = display.pixels
        for brightness, pair, cell in product(
            brightnesses, players, range(len(theme.CELL_CHOICES))
        ):
            display.set_palette(theme.palette(brightness, display.darkest, *pair, cell))
            assert display.pixels is direct


def test_it_starts_dark_and_changes_only_on_show(pico, tmp_path):
    display = pico.boot(own_profile(tmp_path, "pico-hub75")).display
    display.set_palette([0xFFFFFF])
    display.fill_rect(0, 0, 64, 32, 0)
    assert set(pico.matrix.lit()) == {0}


@pytest.mark.parametrize(("order", "wires"), [("RBG", 0x113322), ("GBR", 0x223311)])
def test_colour_order_says_what_each_wire_lights(pico, tmp_path, order, wires):
    profile = own_profile(tmp_path, "pico-hub75", f'[display]\ncolour_order = "{order}"')
    display = pico.boot(profile).display
    display.set_palette([0x112233])
    display.show()
    assert pico.matrix.lit()[0] == wires


@pytest.mark.parametrize(
    ("base", "board_id", "text", "doubled"),
    [
        ("pico-hub75", "raspberry_pi_pico", "", False),
        ("pico-hub75", "raspberry_pi_pico2", "", True),
        ("pico-hub75", "raspberry_pi_pico", "[display]\ndouble_buffer = true", True),
        ("matrixportal-m4", "matrixportal_m4", "", False),
        ("matrixportal-s3", "adafruit_matrixportal_s3", "", True),
    ],
)
def test_a_second_buffer_only_where_there_is_room(tmp_path, base, board_id, text, doubled):
    with Machine(board_id).running() as machine:
        machine.boot(own_profile(tmp_path, base, text))
        assert machine.matrix.doublebuffer is doubled


def test_stacked_panels(pico, tmp_path):
    text = "[display]\nheight = 64\ntile_height = 32\nserpentine_tiles = true"
    profile = own_profile(tmp_path, "pico-hub75", text)
    assert (pico.boot(profile).display.height, pico.matrix.stacked) == (64, (2, True))
    assert [(tile.y, tile.turn) for tile in profile.panel.chain()] == [(0, 0), (32, 180)]


@pytest.mark.parametrize(
    ("text", "led"),
    [
        ("rotation = 180", (60, 30)),
        ("mirrored = true", (60, 1)),
        ("width = 32\nheight = 64\nrotation = 90", (1, 28)),
        ("width = 32\nheight = 64\nrotation = 270", (62, 3)),
        ("tile_width = 32\nrotation = 180", (60, 30)),
        ('tile_width = 32\nfirst_tile = "top left"', (35, 1)),
        ("tile_width = 32\nrotation = [0, 90]", (1, 28)),
    ],
)
def test_a_panel_may_hang_any_way(pico, tmp_path, text, led):
    display = pico.boot(own_profile(tmp_path, "pico-hub75", f"[display]\n{text}")).display
    display.set_palette([0, 0xFFFFFF])
    display.fill_rect(3, 1, 1, 1, 1)
    display.show()
    assert [divmod(at, 64)[::-1] for at, lit in enumerate(pico.matrix.lit()) if lit] == [led]
    display.suspend(True)
    assert pico.matrix.brightness == 0
    display.deinit()
    assert pico.pins["GP0"].owner is None


def test_the_deepest_panel_has_its_second_buffer_from_the_start(pico, tmp_path):
    display = pico.boot(own_profile(tmp_path, "pico-hub75", "[display]\nbit_depth = 5")).display
    buffers = []
    for palette in ([0] * 32, [0], [0] * 32):
        display.set_palette(palette)
        buffers.append(display.pixels.obj)
    assert buffers[0] is buffers[2] is not buffers[1]
