"""Whole games in virtual time, with the same states and pictures as in the simulator.

They are short ones, since an emulator is slow.
"""

import pytest

from benchmarks.player import Rehearsal

SEED = 7


@pytest.fixture
def rehearsal(board):
    return Rehearsal(board.profile, SEED)


def assert_the_board_agrees(board, rehearsal):
    states = iter(rehearsal.settled)
    with board.script(SEED) as target:
        for name, *arguments in rehearsal.steps:
            getattr(target, name)(*arguments)
            if name == "settle":
                assert target.state() == next(states)
        assert target.state()["screen"] == "over"
        assert target.pixels() == rehearsal.remote.pixels()
        assert target.record() == rehearsal.remote.record()


def test_battleship(board, rehearsal):
    rehearsal.start("battleship", "solo")
    rehearsal.hurry()
    assert_the_board_agrees(board, rehearsal)


def test_four_in_a_row(board, rehearsal):
    rehearsal.start("four", "computer", "easy")
    rehearsal.hurry()
    assert_the_board_agrees(board, rehearsal)


def test_gomoku(board, rehearsal):
    rehearsal.start("gomoku", "computer", "normal")
    rehearsal.hurry()
    assert_the_board_agrees(board, rehearsal)
