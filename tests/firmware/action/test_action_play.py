"""Action games on the whole console."""

import pytest

from dotcade.kit.testing import Player
from firmware.model.match import SHORT
from firmware.ui import colours
from firmware.ui.sound import pitch
from tests.dotcade.kit.games import PROBE, write_game


@pytest.fixture
def probe(tmp_path):
    def start(declared="", board="pico-hub75", mode=None, source=PROBE):
        source = source.replace("size=(16, 8)", f"size=(16, 8), {declared}")
        player = Player(write_game(tmp_path / "probe", source), board, mode=mode)
        while not player.rules.ticks:
            player.wait(20)
        return player

    return start


def lit(player):
    pixels, palette = player.remote.pixels()
    width = player.remote.shell.console.display.width
    shown = [(at, ink) for at, ink in enumerate(pixels) if ink not in (0, colours.DIM)]
    return {(at % width, at // width): palette[ink] for at, ink in shown}


def test_buttons_are_down_together_and_pressed_once(probe):
    player = probe()
    player.do("push up", "push right", "push a", "wait 200")
    assert (player.rules.way, player.rules.presses, player.rules.held) == ([1, -1], 1, 5)


def test_no_tap_is_lost_between_ticks(probe):
    player = probe("tick_ms=200")
    player.do("push a", "release a", "wait 200", "push a", "release a", "wait 600")
    assert (player.rules.presses, player.rules.held) == (2, 2)


@pytest.mark.parametrize(("mode", "ways"), [("solo", [-1, 1]), ("friend", [-1, 0, 0, 1])])
def test_the_second_pad_is_a_second_player_or_the_first(probe, mode, ways):
    player = probe("modes=(SOLO, FRIEND)", mode=mode)
    player.do("push left", "push down2", "wait 80")
    assert player.rules.way == ways
    player.do("press b2", 'expect screen "pause"')


@pytest.mark.parametrize("steps", [["press extra"], ["push a", "push b", "wait 1100"]])
def test_a_game_that_has_b_pauses_another_way(probe, steps):
    player = probe("uses_b=True")
    player.do("hold b 2000", "push up", "push a", "hold b 2000", "release up", "release a")
    assert (player.rules.bombs, player.state["screen"]) == (2, "game")
    player.do(*steps, 'expect screen "pause"', "release a", "release b", "press b", "wait 2000")
    assert player.state["screen"] == "game"


def test_the_way_to_pause_is_shown_before_play():
    player = Player("raider")
    player.do("wait 1000", 'expect notice "pause_keys"', "expect moves 0")
    player.do("press a", "wait 200", "expect notice null")
    assert player.state["moves"] > 0


def test_a_game_that_is_left_alone_pauses_and_one_with_a_button_held_does_not(probe):
    player = probe("tick_ms=1000")
    player.do("hold a 370000", 'expect screen "game"', "wait 360000", 'expect screen "pause"')


@pytest.mark.parametrize(
    ("board", "corner", "scale"),
    [("pico-hub75", (0, 0), 4), ("pico-ws2812-32", (0, 8), 2), ("pico-max7219", (8, 0), 1)],
)
def test_a_game_is_centred_and_magnified(probe, board, corner, scale):
    square = {(corner[0] + x, corner[1] + y) for x in range(scale) for y in range(scale)}
    assert set(lit(probe(board=board))) == square


def test_a_panel_that_is_too_small_says_so(probe):
    with pytest.raises(ValueError, match="probe needs a panel of 16x8"):
        probe(board="pico-ws2812-8")


def test_own_colours_follow_the_brightness(probe):
    player = probe('colours={"r": (255, 128, 0)}')
    white = player.remote.shell.stage.palette[colours.WHITE] & 255
    assert set(lit(player).values()) == {white << 16 | white * 128**2 // 255**2 << 8}
    player.do("press b", "press up 2", 'expect selected "settings"', "press a", "press left")
    player.press("b", "b")
    dimmer = player.remote.shell.stage.palette[colours.WHITE] & 255
    assert {colour >> 16 for colour in lit(player).values()} == {dimmer} != {white}


@pytest.mark.parametrize(("rgb", "count"), [((200, 0, 0), 1), ((60, 60, 60), 0)])
def test_on_one_colour_only_bright_colours_are_lit(probe, rgb, count):
    source = PROBE.replace("screen.pixel", 'screen.clear("c"); screen.pixel')
    assert len(lit(probe(f'colours={{"r": {rgb}}}', "pico-ht16k33", source=source))) == count


def tones(player, frames):
    heard = []
    for _ in range(frames):
        player.wait(20)
        heard.append(player.remote.tone())
    return heard


def test_music_loops_and_keeps_time_beneath_an_effect(probe):
    c, e, effect = pitch("C4"), pitch("E4"), pitch("A6")
    player = probe()
    player.rules.music = "60 C4 E4 E4"
    while player.remote.tone() != c:
        player.wait(20)
    bar = [c, c, e, e, 0, e, e, e, c]
    assert tones(player, 18) == 2 * bar
    player.do("push a")
    heard = tones(player, 18)
    assert heard.count(effect) == 2
    assert all(hertz in (wanted, effect) for hertz, wanted in zip(heard, 2 * bar, strict=True))


def test_music_waits_in_a_pause_and_ends_with_the_game(probe):
    player = probe()
    player.rules.music = "100 C4"
    player.do("press b", "wait 200")
    assert set(tones(player, 20)) == {0}
    player.press("b")
    assert pitch("C4") in tones(player, 20)
    player.rules.result = "second"
    player.wait(3000)
    assert set(tones(player, 20)) == {0}


def test_a_long_match_goes_on_as_if_it_had_never_been_left():
    ends = []
    for leaves in False, True:
        player = Player("raider")
        player.rules.lives = 99
        player.do("push a", f"wait {40 * SHORT + 4000}", "release a", "wait 100", "press extra")
        assert player.remote.record().snapshot
        player.do("resume raider" if leaves else "press b")
        for _ in range(100):  # Not by the clock, which waits for a notice.
            player.remote.shell.arcade.current().play(1 << 4)
        ends.append((player.rules.ticks, player.rules.score, player.rules.raiders))
    assert ends[0] == ends[1]


def test_undo_is_there_for_a_game_that_asks(probe):
    player = probe("undo=True")
    player.do("wait 4000", "press b", "press down", 'expect selected "undo"')
    ticks = player.rules.ticks
    player.press("a")
    assert player.rules.ticks == ticks - 50
