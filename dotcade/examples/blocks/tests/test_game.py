"""Run these with `pytest`. A Player works the real console, with no window and no waiting."""

from pathlib import Path

from dotcade.kit.testing import Player

GAME = Path(__file__).parent.parent


def test_holding_an_arrow_slides_the_piece_to_the_wall():
    player = Player(GAME)
    player.do("wait 600", "hold left 600")
    assert min(player.rules.x + x for x, _ in player.rules.cells) == 0


def test_a_full_row_is_cleared_and_scored():
    player = Player(GAME)
    world = player.rules
    world.well[-1] = "rrrr..rrrr"
    world.cells, world.x = ((0, 0), (1, 0), (0, 1), (1, 1)), 4
    player.do("wait 600", "press up", "wait 500")
    assert (world.score, world.well[-1].count(".")) == (10, 8)


def test_a_full_well_loses():
    player = Player(GAME)
    player.do("wait 600", "press up 16")
    assert player.state["result"] == "second"
