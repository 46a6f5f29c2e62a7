"""Runs the code of docs/writing-a-game.md, and holds its reference to the API."""

import inspect
import re
import runpy

import pytest

from boards.profile import DEFAULT, load_profile
from dotcade import ROOT
from dotcade.checking.checks import check
from dotcade.kit.folder import open_folders
from dotcade.kit.testing import Player
from firmware import kit
from firmware.model.match import LONGEST
from firmware.screens.menu import icon_frames
from firmware.ui.sound import MELODIES
from tests.dotcade.kit.games import COUNTER, snake_after, tutorial_blocks, write_game

ICON, TEST, OPPONENT = tutorial_blocks()[3:]
PAGE = (ROOT / "docs" / "writing-a-game.md").read_text(encoding="utf-8")


@pytest.fixture
def snake(tmp_path):
    return write_game(tmp_path / "snake", snake_after(3), __init__=ICON)


def tick(player):
    moves = player.state["moves"]
    while player.state["moves"] == moves:
        player.wait(20)


def eat(player, apples):
    for _ in range(200):
        rules = player.rules
        if rules.score() == apples:
            return
        if rules.body[0] % 16 == rules.field.index(2) % 16:
            player.press("down")
        elif rules.dy:
            player.press("right")
        tick(player)
    pytest.fail("the snake did not reach its apples")


def test_the_dot_moves_turns_and_wraps(tmp_path):
    player = Player(write_game(tmp_path / "snake", snake_after(1)))
    tick(player)
    assert player.state["board"][0] == ".X" + "." * 14
    player.press("up")
    tick(player)
    assert player.state["board"][15] == ".X" + "." * 14


@pytest.mark.parametrize(
    ("step", "board"),
    [(2, DEFAULT), (3, "pico-ws2812-16"), (3, "pico-ws2812-32"), (3, "pico2-hub75-64")],
)
def test_the_snake_grows_and_dies_on_its_tail(tmp_path, step, board):
    player = Player(write_game(tmp_path / "snake", snake_after(step)), board)
    eat(player, 2)
    assert "".join(player.state["board"]).count("X") == 5
    for button in ("right", "up", "left", "down"):
        if not player.rules.result:
            player.press(button)
            tick(player)
    player.do("wait 2500", 'expect screen "over"', 'expect result "second"')
    if step == 3:
        assert "40 C6 E6 G6" in player.state["sounds"]
        assert player.remote.shell.arcade.current().scores().best == 2


def test_two_quick_presses_make_a_u_turn_and_reversing_is_ignored(snake):
    player = Player(snake)
    player.press("left")
    tick(player)
    player.do("push down", "release down", "push left", "release left")
    tick(player)
    tick(player)
    assert player.rules.body == [18, 19, 3]


def test_pause_stops_it_and_undo_and_resume_bring_it_back(snake):
    player = Player(snake)
    eat(player, 2)
    player.press("b")
    paused = player.state
    player.do("wait 3000", "resume snake")
    assert player.state["board"] == paused["board"]
    player.press("extra")
    assert player.state["moves"] == max(paused["moves"] - 2000 // 150, 0)


def test_the_snake_is_short_and_fit_for_a_board(snake):
    assert len(snake_after(3).splitlines()) <= 56
    assert len(icon_frames(runpy.run_path(str(snake / "__init__.py"))["ICON"])) == 2
    assert check(*open_folders([snake]), load_profile(DEFAULT)).findings == []


def test_the_tutorials_own_test_passes(snake):
    namespace = {"__file__": str(snake / "tests" / "test_game.py")}
    exec(TEST, namespace)
    namespace["test_an_apple_makes_the_snake_longer"]()


def test_the_opponent_answers(tmp_path):
    source = COUNTER.replace("+= 1", "+= 1; self.turn ^= 1").replace(
        "GAME = Game(Counter, CounterView)",
        f"{OPPONENT}\nGAME = Game(Counter, CounterView, modes=(COMPUTER,), opponent=AnyCell)",
    )
    player = Player(write_game(tmp_path / "duel", source))
    player.do("press a", "settle", "expect moves 2")


def test_the_reference_names_the_whole_api():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    assert {*kit.__all__, *inspect.signature(kit.Game).parameters} <= words
    for module in ("colours", "shapes"):
        (row,) = re.findall(rf"^\| `{module}` \|(.*)", PAGE, re.MULTILINE)
        assert set(re.findall(r"`(\w+)`", row)) <= set(dir(getattr(kit, module)))
    sounds = PAGE.split("The names are")[1].split("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", sounds)) <= set(MELODIES)
    assert f"over {LONGEST:,} moves" in PAGE
