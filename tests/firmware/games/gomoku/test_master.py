"""`master`: its search, and where it is offered."""

import random
import sys
from itertools import islice

import pytest

from benchmarks.gomoku import opened
from benchmarks.thinking import count_lines, decide
from boards.profile import load_profile
from dotcade.playing.session import Session
from firmware.games.gomoku import opponent as levels
from firmware.games.gomoku import positions
from firmware.games.gomoku.chart import POINT_BITS
from firmware.games.gomoku.node import PROVED
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.rules import RULES, Gomoku
from firmware.games.gomoku.search import Search
from firmware.games.rows_position import arrange
from firmware.model.rng import Rng
from firmware.model.rules import RESULTS
from firmware.shell.routes import GAME_MENU, Route
from hal.buttons import DOWN, RIGHT, A
from simulator.headless import headless
from tests.pictured import position
from tests.player import Player

PICO, PI = load_profile("pico-hub75"), load_profile("pi-ws2812")


@pytest.fixture
def hasty(monkeypatch):
    """The same search, with a fortieth of its lines."""
    monkeypatch.setitem(levels.LEVELS, "master", (250_000, 500_000, 1000))


@pytest.mark.parametrize("rule", RULES)
def test_a_win_that_it_has_proved_is_carried_out(rule, hasty):
    proofs = 0
    for seed in range(3):
        game, claimed = opened(seed, 15, rule), None
        master, rival = GomokuOpponent(Rng(seed)), GomokuOpponent(Rng(seed))
        while not game.result:
            if game.turn == seed % 2:
                move = decide(master, game, "master")
                if master.search.value > PROVED:
                    claimed = RESULTS[game.turn]
            else:
                move = decide(rival, game, "hard" if claimed else "fair")
            assert game.legal(move)
            game.play(move)
        assert claimed in (None, game.result)
        proofs += bool(claimed)
    assert proofs


def test_a_win_that_takes_only_a_few_lines_to_find_is_played(hasty, monkeypatch):
    """The search may end within one slice. Here the judge ranks the winning fork last."""
    game, stars = position("O . ....XX* . ......X ......X . O.......O")
    begin = Search.begin

    def backwards(search, *arguments):
        yield from begin(search, *arguments)
        moves, search.nodes[0].count = search.nodes[0].moves, 2
        moves[0] -= moves[0] - moves[1] + 9999 >> POINT_BITS << POINT_BITS

    monkeypatch.setattr(Search, "begin", backwards)
    assert decide(GomokuOpponent(Rng(0)), game, "master") in stars


def test_what_it_found_for_one_move_serves_the_next(hasty):
    def depth_at(master):
        decide(master, game, "master")
        return master.search.tree._root.depth

    game, master = opened(1), GomokuOpponent(Rng(0))
    assert depth_at(master) < max(depth_at(master) for _ in range(3))


def test_the_same_stones_are_another_position_with_another_board_rule_or_turn():
    keys = set()
    for sides in ((15, 15), (15, 20), (20, 15)):
        for rule in RULES:
            for turn in (0, 1):
                game = Gomoku(bytes(sides), rule=rule)
                arrange(game, b"\1\2" + game.cells[2:], turn)
                keys.add(positions.key_of(game))
    assert len(keys) == 18


def test_its_memory_is_bounded_and_it_plays_on_when_that_is_full(hasty, monkeypatch):
    monkeypatch.setattr(positions, "GENERATION", 50)
    game, master = opened(1), GomokuOpponent(Rng(0))
    for _ in range(4):
        assert game.legal(decide(master, game, "master"))
        game.play(master.move)
    known = master.search.tree._known
    assert len(known._young) <= len(known._old) == 50


def test_a_hint_is_the_same_after_its_thoughts_whole_or_dropped(hasty):
    chance, rng = random.Random(1), Rng(0)
    master = GomokuOpponent(rng)
    for seed in range(4):
        game = opened(seed)
        sum(islice(master.think(game, "master"), chance.randrange(200)))
        vars(rng).update(vars(Rng(seed)))
        assert decide(master, game, "hard") == decide(GomokuOpponent(Rng(seed)), game, "hard")


@pytest.mark.parametrize("rule", RULES)
def test_its_lines_are_counted_and_come_in_slices_that_fit_a_frame(rule, hasty):
    cost = count_lines(GomokuOpponent(Rng(0)), opened(1, 15, rule), "master")
    assert 100_000 < cost.estimate < 600_000
    assert 0.85 <= cost.estimate / cost.lines <= 1.3
    assert cost.longest_slice < headless(PI, 1).shell.work_per_frame


def offered(shell):
    shell.router.jump(Route(GAME_MENU, game="gomoku"))
    return shell.router.screen._options["level"].values[-1]


def test_it_is_offered_in_the_window_and_on_a_pi_but_not_at_the_pace_of_a_board(tmp_path):
    assert offered(Session(PICO, 1, tmp_path).shell) == offered(headless(PI, 1).shell) == "master"
    assert offered(Session(PICO, 1, tmp_path, pace=True).shell) == "hard"
    for name in ("pico-hub75", "pico2-hub75-64", "matrixportal-s3"):
        assert offered(headless(load_profile(name), 1).shell) == "hard"


def test_its_match_goes_on_at_hard_on_a_pico_which_says_so_and_sets_no_record(hasty):
    fast = Player(speed=5_000_000)
    fast.start("gomoku", "computer", "master")
    for button in (A, RIGHT, RIGHT, DOWN, DOWN, A):
        fast.press(button)
        fast.settle()
    assert fast.shell.arcade.current().opponent.search.tree
    assert not fast.shell.arcade.current().match.record.assisted
    board = fast.state()["board"]
    fast.shell.switch_off()

    slow = Player(storage=fast.storage)
    slow.resume("gomoku")
    assert (slow.state()["board"], slow.shell.stage.notice) == (board, "too_slow")
    for button in (DOWN, DOWN, DOWN, DOWN, A):
        slow.press(button)
        slow.settle()
    session = slow.shell.arcade.current()
    assert (slow.state()["moves"], slow.state()["level"]) == (6, "master")
    assert session.match.record.assisted and session.options["level"] == "hard"
    assert "firmware.games.gomoku.tree" not in sys.modules
