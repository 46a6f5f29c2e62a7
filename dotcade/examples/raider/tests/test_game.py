"""Run these with `pytest`. A Player works the real console, with no window and no waiting."""

from pathlib import Path

from dotcade.kit.testing import Player

GAME = Path(__file__).parent.parent


def test_the_ship_flies_diagonally_and_keeps_firing():
    player = Player(GAME)
    player.do("push a", "push right", "push up", "wait 900")
    world = player.rules
    assert world.x - 4 == 14 - world.y > 0
    assert len(world.shots) == 2


def test_a_bomb_destroys_every_raider():
    player = Player(GAME)
    player.rules.raiders = [[40, 8, 0], [50, 16, 0]]
    player.do("press b", "wait 600")
    assert (player.rules.score, player.rules.bombs) == (2, 1)


def test_the_rock_takes_every_life():
    player = Player(GAME)
    player.do("push down", "wait 20000")
    assert (player.rules.lives, player.state["result"]) == (0, "second")
