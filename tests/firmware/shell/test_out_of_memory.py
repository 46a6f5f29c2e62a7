"""A MemoryError is planted at each place from which a move makes a call, in turn."""

import itertools
import sys

import pytest

from benchmarks.chips import Rp2, Samd51
from dotcade.kit.folder import ALL_EXAMPLES
from dotcade.kit.testing import Player as MakersPlayer
from firmware.memory import heap
from firmware.memory.heap import SHORT, SMALL
from firmware.model.record import Record
from firmware.saves.store import Store
from hal.buttons import RIGHT, UP, A, B
from tests.player import Player

MEDIA = {"RP2": lambda: Rp2().storage(), "M4": lambda: Samd51().storage()}
GOES_ON, WINS = [0, 1], [0, 1, 6, 2, 18, 3]  # The next move is at the cursor, in the middle.
REMOTE = {"firmware.host.remote", "firmware.host.steps"}
ALLOCATE_NOTHING = ("now", "elapsed", "show", "collect")


def press_with_a_fault(player, call):
    """Whether there were that many places."""
    places, planted = set(), []

    def plant(frame, event, arg):
        module, caller = (f.f_globals["__name__"] for f in (frame, frame.f_back))
        inside = module.startswith(("firmware.", "hal.")) and REMOTE.isdisjoint((module, caller))
        if inside and frame.f_code.co_name not in ALLOCATE_NOTHING:
            places.add((frame.f_back.f_code.co_filename, frame.f_back.f_lineno))
        if len(places) > call:
            planted.append(call)
            raise MemoryError

    player.push(A)
    sys.settrace(plant)
    try:
        player.wait(20)
    finally:
        sys.settrace(None)
    return bool(planted)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("medium", MEDIA.values(), ids=MEDIA)
@pytest.mark.parametrize("moves", [GOES_ON, WINS], ids=["goes on", "wins"])
def test_a_move_that_was_shown_is_never_lost(medium, moves):
    outcomes = set()
    for call in itertools.count():
        player = Player((16, 16), storage=medium())
        player.open(Record("four", moves=moves))
        view, shown = player.shell.router.play.view, []
        view.played = lambda move, played=view.played: (shown.append(move), played(move))  # noqa: B023
        if not press_with_a_fault(player, call):
            break
        player.wait(40)
        if player["screen"] != "error":  # The store plays on from memory, and tries again later.
            player.shell.close()
        store = Store(player.storage)
        record, score = store.load("game:four"), store.get("score:four:friend:")
        made = score == b"\1" + bytes(7) if moves == WINS else record.moves == [*moves, 12]
        assert made or (not shown and record.moves == moves and not score), call
        outcomes.add(made)
    assert outcomes == {False, True}


def test_the_console_restarts_once_the_error_has_been_read():
    player = Player()
    player.start("four")
    assert press_with_a_fault(player, 12)
    assert (player["screen"], player.shell.memory.restart_due) == ("error", False)
    player.press(A)
    assert player.shell.memory.restart_due


@pytest.mark.usefixtures("nothing_loaded")
@pytest.mark.parametrize("short", [False, True], ids=["a Pico", "short of heap"])
def test_what_only_a_setup_needs_is_dropped_with_it(short):
    def loaded():
        return {name.rpartition(".")[2] for name in sys.modules if ".battleship." in name}

    player = Player()
    player.shell.memory.size = SHORT if short else SMALL
    player.start("battleship", "computer", options={"setup": "own"})
    session = player.shell.arcade.session
    assert bool(session.opponent) != short
    player.press(B)
    made = []
    session.make_opponent = lambda rng, make=session.make_opponent: made.append(make(rng))
    player.choose("random_fleet")
    player.settle()
    assert session.match.rules.ready and session.opponent and len(made) == short
    assert "view" in loaded() and loaded().isdisjoint({"placing", "layout"})


@pytest.mark.parametrize(("free", "size"), [(40_000, SMALL), (20_000, SHORT)])
def test_a_small_heap_that_an_added_game_crowds_becomes_short(monkeypatch, free, size):
    monkeypatch.setattr(heap, "_size", SMALL)
    monkeypatch.setattr(heap, "free", lambda: free)
    player = MakersPlayer(ALL_EXAMPLES["checkers"])
    player.press("b")
    shell = player.remote.shell
    assert shell.memory.size == heap.size() == size
    assert bool(shell.arcade.session.opponent) == (size == SMALL)
    player.do("press b", "press a", "press up", "press left", "press a", "settle", "expect moves 2")


def test_a_yes_to_a_new_game_does_not_load_the_doors_file_beside_itself(monkeypatch):
    player = Player()
    player.start("gomoku", "computer", "easy")
    player.play((3, 3))
    player.press(B)
    player.choose("new_game", "new_game")
    monkeypatch.setitem(sys.modules, "firmware.shell.match_routes", None)  # A short heap drops it.
    player.choose("yes")
    assert (player["screen"], player["moves"]) == ("game", 0)


def test_a_short_heap_drops_its_opponent_to_write_the_saves_afresh():
    player = Player()
    player.shell.memory.size = SHORT
    player.start("gomoku", "computer", "easy")
    session, store = player.shell.arcade.session, player.shell.store

    def keep(key, record, keep=store.keep):
        if session.opponent:
            raise MemoryError
        return keep(key, record)

    store.keep = keep
    player.play((3, 3))
    assert (player["screen"], player["moves"], bool(session.opponent)) == ("game", 2, True)
    assert len(Store(player.storage).load("game:gomoku").moves) == 2


@pytest.mark.usefixtures("nothing_loaded")
def test_gomokus_opponent_takes_every_table_that_was_made_ahead_of_it(monkeypatch):
    left = []

    def reserve(kinds, lengths, reserve=heap.reserve):
        left.append([(kind, len(table)) for kind, table in heap._reserved])
        reserve(kinds, lengths)
        left.append(len(heap._reserved))

    monkeypatch.setattr(heap, "reserve", reserve)
    player = Player()
    player.start("gomoku", "computer", "hard")
    made = len(player.shell.arcade.game.tables[0])
    assert made and left == [[], made, [], 0]


def test_a_short_heap_drops_an_action_games_painter_to_write_the_saves_afresh():
    player = MakersPlayer(ALL_EXAMPLES["raider"])
    shell = player.remote.shell
    shell.memory.size = SHORT
    player.wait(3000)
    view, kept = shell.router.play.view, []

    def keep(key, record, keep=shell.store.keep):
        if view.scene:
            raise MemoryError
        kept.append(key)
        return keep(key, record)

    shell.store.keep = keep
    shell.arcade.session.save_due = lambda ms, held: not kept
    player.wait(200)
    assert (shell.router.screen.name, kept, bool(view.scene)) == ("game", ["game:raider"], True)


@pytest.mark.parametrize("game", ["blocks", "raider"])
def test_a_short_heap_shows_the_same_result_without_keeping_the_painter(game):
    shown = {}
    for size in (SMALL, SHORT):
        player = MakersPlayer(ALL_EXAMPLES[game])
        remote = player.remote
        remote.shell.memory.size = size
        while remote.state()["screen"] != "over":
            remote.press(UP)
            remote.wait(200)
        shown[size], view = [], remote.shell.router.play.view
        for _ in range(12):
            remote.wait(1000)
            shown[size].append(remote.state()["frame"])
            assert size == SMALL or not view.scene
    assert shown[SHORT] == shown[SMALL] and len(set(shown[SHORT])) > 1


def test_a_long_real_time_match_has_the_same_choices_at_its_end_whenever_it_was_stored():
    player = MakersPlayer(ALL_EXAMPLES["rally"])
    remote, session = player.remote, player.remote.shell.arcade.session
    while remote.state()["screen"] != "over":
        remote.press(A)
        remote.wait(1000)
        session.save()
    assert session.match.record.skipped and not session.match.overlong
    remote.press(RIGHT)
    assert remote.state()["selected"] == "quit"
    remote.press(B)
    offered = set()
    for _ in range(9):
        remote.press(UP)
        offered.add(remote.state()["selected"])
    assert "new_game" in offered and not offered & {"replay", "save"}
