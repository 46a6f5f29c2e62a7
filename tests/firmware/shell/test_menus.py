import sys
import weakref

import pytest

from firmware.memory.heap import LARGE, SHORT, SMALL
from firmware.model.rng import Rng
from firmware.shell.shell import Shell
from firmware.ui import colours
from hal.buttons import DOWN, EXTRA, LEFT, NAMES, RIGHT, UP, A, B
from tests.player import PANELS, Player


def at_the_menu(**options):
    player = Player(**options)
    player.press(A)
    return player


@pytest.mark.parametrize("button", range(len(NAMES)))
def test_any_button_leaves_the_title(button):
    player = Player()
    assert (player["screen"], player.tone()) == ("title", 392)
    player.press(button)
    assert player["screen"] == "menu"


def test_the_menus_icons_move():
    player = at_the_menu()
    for game in ("battleship", "four", "gomoku", "settings"):
        player.select(game)
        frames = set()
        for _ in range(4):
            player.wait(400)
            frames.add(player["frame"])
        assert len(frames) > 1


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
def test_six_buttons_reach_a_game_its_help_and_the_way_out(panel, game):
    player = at_the_menu(panel=panel)
    player.choose(game, "new_game", *["mode_friend"] * (game == "four"))
    assert (player["screen"], player["game"]) == ("game", game)
    player.pause("help")
    assert player["screen"] == "help"
    player.tap(*[DOWN] * 30)
    assert any("BACK" in text for text in player.words())
    player.press(B)
    player.choose("quit")
    assert (player["screen"], player["selected"], player["game"]) == ("menu", game, None)


@pytest.mark.usefixtures("nothing_loaded")
def test_only_one_game_and_no_passing_screen_stays_in_memory():
    player = at_the_menu()
    player.choose("gomoku", "new_game")
    player.pause("quit")
    player.choose("four", "new_game", "mode_friend")
    loaded = [
        name for name in sys.modules if name.startswith(("firmware.games.", "firmware.screens."))
    ]
    assert "firmware.games.four.view" in loaded
    staying = "firmware.games.four", "firmware.games.rows", "firmware.screens.play"
    staying += ("firmware.screens.listing",)  # The menus' lists, which are wanted again and again.
    assert [name for name in loaded if not name.startswith(staying)] == []


@pytest.mark.parametrize("mode", ["computer", "friend"])
def test_one_opponent_is_made_before_play_and_serves_the_whole_match(mode):
    player = Player()
    player.start("gomoku", mode, "easy")
    opponent = weakref.ref(player.shell.arcade.session.opponent)
    player.play((3, 3))
    for entries in (["hint"], ["undo"], ["save", "slot:1", "resume"]):
        player.pause(*entries)
        player.settle()
        assert player.shell.arcade.session.opponent is opponent()
    player.start("gomoku", mode, "easy")
    assert opponent() is None


@pytest.mark.usefixtures("nothing_loaded")
def test_on_a_small_heap_the_menus_and_the_opponent_take_turns():
    player = Player()
    player.shell.memory.size = SHORT
    player.start("gomoku", "computer", "easy")
    player.play((3, 3))
    session = player.shell.arcade.session
    player.press(B)
    assert session.opponent is None and "firmware.games.gomoku.search" not in sys.modules
    player.choose("hint")
    player.settle()
    player.press(A)
    player.wait(200_000)
    assert (player["screen"], session.opponent) == ("asleep", None)
    player.press(A)
    assert (player["screen"], player["moves"], player["error"]) == ("game", 4, None)
    assert session.opponent


@pytest.mark.usefixtures("nothing_loaded")
@pytest.mark.parametrize("size", [LARGE, SMALL, SHORT])
def test_only_a_small_heap_asks_for_a_restart_and_only_after_a_match(size):
    player = at_the_menu()
    player.shell.memory.size = size
    player.choose("four")
    player.press(B)
    assert (player["screen"], player.shell.memory.restart_due) == ("menu", False)
    player.choose("four", "new_game", "mode_friend")
    player.tap(A, B)
    player.choose("quit")
    assert player.shell.memory.restart_due is (size != LARGE)
    assert player.shell.store.load("game:four").moves


@pytest.mark.usefixtures("nothing_loaded")
def test_no_menu_is_made_for_a_restart_to_throw_away():
    player = Player()
    shell = player.shell
    shell.memory.size, shell.memory.alone = SMALL, True
    player.start("four", "friend")
    player.tap(A, B, UP)
    shell.console.buttons.events.append(A)
    shell.step()
    assert (shell.router.screen.name, shell.memory.restart_due) == ("loading", True)
    assert shell.store.load("game:four").moves


def test_after_its_own_restart_the_console_is_in_the_menu_even_with_a_still_held():
    console = Player().shell.console
    console.note, console.buttons.held_at_start = 2, True
    screen = Shell(console, 1).router.screen
    assert (screen.name, screen.selection()) == ("menu", "gomoku")


def test_a_games_options_are_used_and_remembered():
    player = at_the_menu()
    player.choose("four", "mode", "level", "side", "new_game")
    player.settle()
    assert (player["mode"], player["level"], player["moves"]) == ("computer", "hard", 1)
    later = at_the_menu(storage=player.storage)
    later.choose("four", "new_game", "yes")
    assert (later["mode"], later["level"], later.match.record.side) == ("computer", "hard", 1)


def test_the_mouse_works_the_menus_and_a_board():
    player = Player()
    for pixel in ((5, 5), (62, 10), (32, 10), (20, 11), (20, 19), (3, 27)):
        player.click(*pixel)
        player.wait(300)
    assert (player["game"], player.cells("X")) == ("four", [(0, 4)])


def test_a_held_arrow_repeats_and_a_held_a_does_not():
    player = Player()
    player.start("battleship")
    player.press(RIGHT, 280)
    assert player["cursor"] == [1, 0]
    player.press(DOWN, 600)
    assert player["cursor"] == [1, 5]
    player.heard()
    player.press(A, 2000)
    assert len(player.heard()) == 1


def in_settings(**options):
    player = at_the_menu(**options)
    player.choose("settings")
    return player


def test_settings_take_effect_and_last():
    player = in_settings()
    before = list(player.display.palette)
    player.select("brightness")
    player.press(LEFT)
    player.choose("sound", "first_colour", "cell_colour", "language")
    player.press(B)
    later = Player(storage=player.storage)
    palette = later.display.palette
    assert palette[colours.WHITE] == 0x9F9F9F
    assert palette[colours.FIRST] == palette[colours.ORANGE]
    assert palette[colours.CELL] != before[colours.CELL]
    later.start("battleship")
    later.press(A)
    assert (later.heard(), later.buzzer.hertz) == ([], 0)
    later.goto(0, 9)
    assert "К1" in later.words()


@pytest.mark.parametrize("stored", [b"", b"\xff" * 7, b"\x01\x01\x00", b"\x03\x01\x00\x05\x00zz"])
def test_unusable_settings_give_the_defaults(stored):
    player = Player()
    player.shell.store.put("settings", stored)
    assert Player(storage=player.storage)["frame"] == player["frame"]


def test_holding_a_button_at_power_on_opens_the_self_test():
    player = Player()
    player.shell.close()
    player.buttons.held_at_start = True
    player.shell = Shell(player.shell.console, 1)
    pages, notes, colours_seen = [], set(), {}

    def watch():
        pages.append(player["selected"])
        notes.add(player.buzzer.hertz)
        colours_seen[pages[-1]] = player.display.palette[player.display.pixels[0]]

    player.after_frame = watch
    player.wait(18_000)
    assert list(dict.fromkeys(pages))[:6] == ["red", "green", "blue", "corners", "rows", "scale"]
    assert [colours_seen[name] for name in ("red", "green", "blue")] == [0xFF0000, 0xFF00, 0xFF]
    assert notes == {0, 523, 587, 659, 699, 784, 880, 988, 1047}
    for button in (B, *range(B), EXTRA):
        player.press(button)
        assert player["selected"] == NAMES[button]
    player.tap(B, B)
    assert player["screen"] == "menu"


def test_seeds_give_unrelated_and_even_numbers():
    firsts = [Rng(seed).below(10) for seed in range(2000)]
    assert all(150 < firsts.count(value) < 250 for value in range(10))
