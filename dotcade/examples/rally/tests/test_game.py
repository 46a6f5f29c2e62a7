"""Run these with `pytest`. A Player works the real console, with no window and no waiting."""

from pathlib import Path

from dotcade.kit.testing import Player

GAME = Path(__file__).parent.parent


def test_each_player_moves_a_bat():
    player = Player(GAME, mode="friend")
    player.do("push up", "push down2", "wait 1500")
    assert player.rules.bats == [0, 12 * 16]


def test_a_bat_sends_the_ball_back_faster():
    player = Player(GAME, mode="friend")
    player.rules.dy = 0
    player.do("wait 600", "press a", "wait 2200")
    assert player.rules.dx == 6


def test_the_console_beats_a_player_who_hides():
    player = Player(GAME)
    player.do("push up", "wait 180000")
    assert player.rules.points[1] == 7
