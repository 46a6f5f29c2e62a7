"""A linked match and its result, in saves that two windows share and with the cable out."""

import struct

import pytest

from firmware.saves.store import Store
from hal.buttons import A
from tests.pair import Pair, screen_of, session_of

X_WINS = (0, 2, 5, 7, 10, 12, 15)


def on_one_folder(second_end=1):
    pair = Pair()
    pair.storages[1], pair.ends[1].side = pair.storages[0], second_end
    pair.power_on(1)
    return pair


def tallies(storage):
    store = Store(storage)
    scores = sorted(key for key in store.values if key.startswith("score:"))
    return [struct.unpack("<4H", store.get(key))[:2] for key in scores]


def continued(pair, game, callers):
    for index in range(2):
        pair.power_on(index)
    pair.plug(False)
    for index in callers:
        pair.consoles[index].resume(game)
    pair.plug(True)
    for index in {0, 1} - set(callers):
        pair.until(lambda index=index: screen_of(pair.consoles[index]) == "invited")
        pair.consoles[index].choose("continue")
    pair.until(lambda: all(session_of(one) and session_of(one).joined for one in pair))


@pytest.mark.parametrize("callers", [(0,), (1,), (0, 1)])
@pytest.mark.parametrize("game", ["four", "battleship"])
def test_two_windows_on_one_folder_each_continue_their_own_half(game, callers):
    pair = on_one_folder().begin(game)
    pair.moves(0)
    pair.wait(500)
    before = [one.match.record.copy() for one in pair]
    continued(pair, game, callers)
    assert [one.match.record for one in pair] == before
    pair.moves(2)
    pair.until(lambda: [one["moves"] for one in pair] == [2, 2])
    assert all(session_of(one).fits for one in pair)


def test_they_keep_a_tally_each_over_a_rematch_and_leave_nothing_behind():
    pair = on_one_folder().begin("four")
    pair.moves(*X_WINS)
    pair.until_screens("over", "over")
    assert tallies(pair.storages[0]) == [(1, 0), (0, 1)]
    pair.consoles[1].press(A)
    pair.until_screens("invited", "calling")
    pair.consoles[0].press(A)
    pair.until(lambda: all(session_of(one).joined and not one["result"] for one in pair))
    pair.moves(*X_WINS[:-1], 24, 17)
    pair.until_screens("over", "over")
    assert tallies(pair.storages[0]) == [(2, 0), (0, 2)]
    assert [session_of(one).scores().tally[:2] for one in pair] == [[2, 0], [0, 2]]
    assert not any(key.startswith("game:") for key in Store(pair.storages[0]).values)


def test_on_a_line_whose_ends_are_alike_the_invited_window_takes_the_other_half():
    pair = on_one_folder(second_end=0).begin("four")
    pair.moves(0)
    continued(pair, "four", (1,))
    assert {one.match.record.side for one in pair} == {0, 1}


@pytest.mark.parametrize("restart", [False, True])
def test_a_win_with_the_cable_out_is_counted_by_neither_and_then_by_both(restart):
    pair = Pair().begin("four")
    pair.moves(*X_WINS[:-1])
    pair.wait(500)
    pair.plug(False)
    pair.move(0, X_WINS[-1])
    pair.wait(4000)
    assert (pair.consoles[0]["notice"], *map(tallies, pair.storages)) == ("waiting", [], [])
    if restart:
        continued(pair, "four", (1,))
    pair.plug(True)
    pair.until_screens("over", "over")
    assert [*map(tallies, pair.storages)] == [[(1, 0)], [(0, 1)]]
