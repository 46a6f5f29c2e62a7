"""What makers' games and their saves rely on from one version to the next."""

import pytest

from dotcade.kit.testing import Player
from firmware import kit
from tests.dotcade.kit.games import COUNTER, playing, write_game


def buttons(tmp_path, tick_ms):
    source = COUNTER.replace("(BoardView)", "(ButtonView)")
    source = source.replace("CounterView)", f"CounterView, tick_ms={tick_ms})")
    return Player(write_game(tmp_path / "buttons", source))


def test_a_saved_seed_and_saved_moves_keep_their_meaning():
    rules = kit.Rules(b"\1\2\3")
    assert [rules.random(1000) for _ in range(4)] == [524, 884, 135, 529]
    assert kit.MOVES == (0, 1, 2, 3, 4, 5)


def test_buttons_are_moves(tmp_path):
    player = buttons(tmp_path, 0)
    player.do("press left", "wait 1000", "press a")
    assert player.remote.record().moves == [kit.LEFT, kit.A]


def test_each_tick_plays_a_press_or_the_held_arrow_or_no_button(tmp_path):
    player = buttons(tmp_path, 100)
    player.do("press a", "push left", "wait 700", "release left", "wait 200")
    assert player.remote.record().moves == [kit.A, kit.LEFT, kit.LEFT, kit.NO_BUTTON, kit.NO_BUTTON]


def test_the_computer_needs_an_opponent():
    with pytest.raises(ValueError, match="needs an opponent"):
        kit.Game(kit.Rules, kit.View, modes=(kit.COMPUTER,))


PADDLE = """
class Paddle(View):
    def tick(self):
        return self.held

    def refresh(self):
        self.canvas.clear()
        self.canvas.fill(self.rules.count - 1, 0, 2, 1, colours.RED)

GAME = Game(Counter, Paddle, tick_ms=20)
"""


def test_a_plain_view_draws_on_the_canvas(tmp_path):
    player = Player(write_game(tmp_path / "paddle", COUNTER + PADDLE))
    player.do("wait 700", "expect moves 0", "hold right 100")
    pixels, _ = player.remote.pixels()
    assert list(pixels[:7]) == [0] * 4 + [kit.colours.RED] * 2 + [0]


def test_the_result_is_not_mixed_with_a_plain_views_drawing(tmp_path):
    source = playing("self.result = WON") + PADDLE.replace("0, 2, 1,", "0, 64, 32,")
    player = Player(write_game(tmp_path / "wall", source))
    player.do("hold right 700", "settle", 'expect screen "over"')
    pixels, _ = player.remote.pixels()
    assert {at % 64 for at, ink in enumerate(pixels) if ink == kit.colours.RED} == set(range(32))
