"""The heap in the board's own loop. benchmarks/board.py measures it at length."""

import pytest

from boards.memory import ENOUGH_KB, LEAST_KB, left_kb
from dotcade.checkup import unattended
from firmware.memory.heap import LARGE, SHORT, SMALL

SEED = 7
# The KB that the console takes, in gomoku against `hard`, of those that a build leaves it.
TAKEN_KB = {SHORT: 103, SMALL: 117, LARGE: 117}
LEAST_ON_A_STAND_IN = 28 * 1024  # No profile speaks for it.


def least_free(board, taken_kb):
    """Each profile has a floor of its own, from its board's heap and its parts' buffers."""
    profile, short = board.profile, board.heap_size == SHORT
    if board.python != "circuitpython":
        return LEAST_ON_A_STAND_IN
    known = [left_kb(one, profile.parts) - taken_kb for one in profile.boards if one.heap_kb]
    alike = [left for left in known if (left < ENOUGH_KB) == short]
    return (min(alike or known, default=LEAST_KB) - TAKEN_KB[board.heap_size]) * 1024


def test_a_finished_session_leaves_none_of_its_modules(board):
    with board.script(SEED) as target:
        target.state()
    loaded = board.execute("import sys; result = [n for n in sys.modules if '.host.' in n]")
    assert "firmware.host.server" in loaded
    assert not {"firmware.host.script", "firmware.host.scratch"} & set(loaded)


@pytest.mark.usefixtures("weighable")
def test_games_leave_room_and_give_it_back(board, host_size, pytestconfig):
    free = unattended.least_free(board)
    least = least_free(board, pytestconfig.getoption("--take-heap"))
    print(f"free without a host: {free + host_size} bytes, and the floor is {least:.0f}")
    assert free + host_size >= least
