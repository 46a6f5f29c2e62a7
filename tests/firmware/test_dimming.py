"""Colours that differ at full brightness differ at every level, as each kind of panel shows it."""

import random
from array import array
from functools import cache
from itertools import combinations, product

import pytest

from boards.profile import load_profile
from firmware.shell.settings import BRIGHTNESS, FIRST, SECOND
from firmware.ui import colours
from firmware.ui.palette import BRIGHTEST, CELL_CHOICES, PLAYER_CHOICES, palette
from hal.buttons import LEFT, RIGHT, A
from hal.drivers.ws2812_chain import Chain
from simulator.leds import Leds
from tests.player import Player
from tests.profiles import BUILT_IN, own_profile
from tests.stand_ins.circuitpython import Machine

LEVELS = range(1, BRIGHTEST + 1)
ALIKE = [
    {colours.RED, colours.ORANGE},
    {colours.ORANGE, colours.YELLOW},
    {colours.YELLOW, colours.GREEN},
    {colours.GREEN, colours.CYAN},
    {colours.CYAN, colours.BLUE},
    {colours.BLUE, colours.PINK},
    {colours.PINK, colours.RED},
]
PAIRS = list(combinations(range(len(PLAYER_CHOICES)), 2))
OFFERED = [pair for pair in PAIRS if {PLAYER_CHOICES[side] for side in pair} not in ALIKE]


def lost(darkest, shown, pairs=PAIRS, own=()):
    """Each choice under which `shown`, given a palette, makes one colour of two."""
    found = []
    for (first, second), cell in product(pairs, range(len(CELL_CHOICES))):
        full = palette(BRIGHTEST, 1, first, second, cell, own)
        for level in LEVELS:
            seen = shown(palette(level, darkest, first, second, cell, own))
            if not len(set(seen)) == len(set(full)) == len(set(zip(seen, full, strict=True))):
                found.append((level, first, second, cell))
    return found


def hub75(folder, depth):
    return own_profile(folder, "pico-hub75", f"[display]\nbit_depth = {depth}")


@pytest.mark.parametrize("depth", [2, 3, 4, 5])
def test_on_hub75_with_a_games_own_colours(tmp_path, depth):
    profile, chance = hub75(tmp_path, depth), random.Random(depth)
    greys = [0x010101 * level for level in (2, 8, 24, 48, 80, 128, 180, 230)]
    reds = [0x010000 * level for level in (6, 20, 40, 70, 110, 150, 200, 255)]
    lit = cache(profile.as_lit)
    assert not lost(profile.darkest, lambda levels: list(map(lit, levels)))
    for own in [greys, reds] + [[chance.getrandbits(24) for _ in range(8)] for _ in range(10)]:
        pairs = [chance.choice(PAIRS)]
        assert not lost(profile.darkest, lambda levels: list(map(lit, levels)), pairs, own)


@pytest.mark.parametrize(
    "profile", [p for p in BUILT_IN if p.panel.kind == "ws2812"], ids=lambda profile: profile.name
)
def test_on_ws2812_when_a_white_panel_is_at_its_cap(profile):
    share = profile.panel.max_level * 32 // (profile.width * profile.height)
    chain = Chain(32, 1, array("H", range(32)).tobytes(), "RGB", share)

    def shown(levels):
        chain.set_palette(levels)
        chain.encode([bytes([colours.WHITE]) * 32])
        chain._update([bytes(range(32))])  # At the scale that the white frame has set.
        return [bytes(chain.data[3 * at : 3 * at + 3]) for at in range(len(levels))]

    assert not lost(profile.darkest, shown, OFFERED)


def test_on_a_pybadges_screen_of_16_bits():
    with Machine("pybadge").running() as badge:
        display = badge.boot(load_profile("pybadge")).display

        def shown(levels):
            display.set_palette(levels)
            return [display._colours[at + 1] & 0xF8FCF8 for at in range(len(levels))]

        assert not lost(display.darkest, shown)


@pytest.mark.parametrize("depth", [2, 3, 4, 5, None])
def test_in_the_window_the_colours_of_the_games_stay_far_apart(tmp_path, depth):
    profile = hub75(tmp_path, depth) if depth else load_profile("pico-ws2812-16")
    leds = Leds(profile, 12)

    def distances(level):
        levels = palette(level, profile.darkest, 0, 5, 0)[: colours.FIRST]
        seen = []
        for index in range(len(levels)):
            leds.draw(bytes([index]).ljust(profile.width * profile.height, b"\0"), levels)
            seen.append(leds.surface.get_at((8, 6))[:3])  # Beside the white-hot middle.
        return [
            max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in combinations(seen, 2)
        ]

    full = distances(BRIGHTEST)
    for level in LEVELS:
        for dimmed, bright in zip(distances(level), full, strict=True):
            assert dimmed >= max(min(bright // 3, 20), 10)


def in_settings(stored=b""):
    player = Player()
    player.shell.store.put("settings", stored)
    player.shell.close()
    player = Player(storage=player.storage)
    player.press(A)
    player.choose("settings")
    return player


def test_brightness_stops_at_its_ends():
    player, levels = in_settings(), []
    for button in [RIGHT, A] + [LEFT] * 5:
        player.press(button)
        levels.append(player.shell.stage.settings[BRIGHTNESS])
    assert levels == [3, 3, 2, 1, 0, 0, 0]


def test_the_players_can_have_every_colour_but_never_two_alike():
    player, chance, seen = in_settings(), random.Random(1), set()
    for _ in range(60):
        player.select(chance.choice(("first_colour", "second_colour")))
        player.press(chance.choice((LEFT, RIGHT)))
        pair = {PLAYER_CHOICES[player.shell.stage.settings[side]] for side in (FIRST, SECOND)}
        assert len(pair) == 2
        assert pair not in ALIKE
        seen |= pair
    assert seen == set(PLAYER_CHOICES)


def test_a_stored_pair_of_like_colours_stays_until_one_is_changed():
    player = in_settings(b"\x01\x00\x00\x01\x02ru")
    player.press(LEFT)
    assert player.shell.stage.settings == b"\x00\x00\x00\x01\x02ru"
    player.choose("first_colour")
    assert PLAYER_CHOICES[player.shell.stage.settings[FIRST]] == colours.GREEN
