"""Heap and timing in the board's own loop. benchmarks/board.py measures them at length."""

from statistics import median

import pytest

from benchmarks.board import gaps, open_menu, opening_ms, repeat, waits
from benchmarks.player import Rehearsal
from boards.kinds.ws2812 import Ws2812
from boards.memory import ENOUGH_KB, LEAST_KB, left_kb
from firmware.host.wire import ANIMATING
from firmware.memory.heap import LARGE, SHORT, SMALL

SEED = 7
# The KB that the console takes, in gomoku against `hard`, of those that a build leaves it.
TAKEN_KB = {SHORT: 103, SMALL: 117, LARGE: 117}
LEAST_ON_A_STAND_IN = 28 * 1024  # Its objects are twice the size, so no profile speaks for it.


def least_free(board, taken_kb):
    """Each profile has a floor of its own, from its board's heap and its parts' buffers."""
    profile, short = board.profile, board.heap_size == SHORT
    if board.python != "circuitpython":
        return LEAST_ON_A_STAND_IN
    known = [left_kb(one, profile.parts) - taken_kb for one in profile.boards if one.heap_kb]
    alike = [left for left in known if (left < ENOUGH_KB) == short]
    return (min(alike or known, default=LEAST_KB) - TAKEN_KB[board.heap_size]) * 1024


def test_the_title_comes_soon(board):
    assert board.title_ms <= 3000


def test_presses_and_animations_keep_up(board):
    """Medians, since a computer that stands in for a board may be busy with other things."""
    profile = board.profile
    rehearsal = Rehearsal(profile, SEED)
    rehearsal.start("battleship", "solo")
    rehearsal.play(turns=2)
    with board.timed(SEED) as target:
        open_menu(target)
        opened_ms = opening_ms(target, rehearsal)
        frames = repeat(target, rehearsal)
    # A chain of WS2812 takes 30 us for each LED, whatever the firmware does.
    chain_ms = 0.03 * profile.width * profile.height * isinstance(profile.panel, Ws2812)
    assert opened_ms <= 2000
    assert median(waits(frames, thinking=False)) <= 50 + chain_ms
    assert median(gaps(frames, ANIMATING)) <= 1000 / 30 + chain_ms


def test_a_finished_session_leaves_none_of_its_modules(board):
    with board.script(SEED) as target:
        target.state()
    loaded = board.execute("import sys; result = [n for n in sys.modules if '.host.' in n]")
    assert "firmware.host.server" in loaded
    assert not {"firmware.host.script", "firmware.host.scratch"} & set(loaded)


@pytest.mark.usefixtures("weighable")
def test_games_leave_room_and_give_it_back(board, host_size, pytestconfig):
    free = []
    with board.timed(SEED) as target:
        for game in ("gomoku", "four", "gomoku", "four"):
            target.start(game, "computer", "hard")
            free.append(board.free())
        assert target.state()["error"] is None
    # A name stays in memory once it is seen, so only a return to the same game compares.
    assert free[3] >= free[1] - 1024, free
    least = least_free(board, pytestconfig.getoption("--take-heap"))
    print(f"free without a host: {min(free) + host_size} bytes, and the floor is {least:.0f}")
    assert min(free) + host_size >= least
