"""The shipped puzzles are proved again, and not made again: the games change with the opponent."""

import random
from collections import Counter

import pytest
from click.testing import CliRunner

from dotcade.engines import gomoku_puzzles as maker
from firmware.games.gomoku import puzzles as source
from firmware.games.gomoku.defender import BRIEF, FULL, after
from firmware.games.gomoku.game import GAME
from firmware.games.gomoku.rules import Gomoku
from firmware.model.puzzles import Puzzles
from firmware.saves.store import Store
from hal.virtual import MemoryStorage


def read():
    puzzles = Puzzles(GAME, "gomoku", Store(MemoryStorage()))
    return [(puzzles.setup(at + 1), length) for at, length in enumerate(puzzles.lengths)]


SHIPPED = read()


def test_they_are_all_different_and_in_order_of_length():
    assert len(set(SHIPPED)) == len(SHIPPED) >= 100
    assert [length for _, length in SHIPPED] == sorted(Counter(maker.WANTED).elements())


def test_each_is_proved_to_be_a_win_in_its_length():
    for number, (setup, length) in enumerate(SHIPPED, 1):
        assert maker.length_of(Gomoku(setup), 2 * FULL, length) == length, number


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize("number", range(len(SHIPPED), 0, -1))
def test_each_is_won_against_the_console_in_just_its_length(number):
    setup, length = SHIPPED[number - 1]
    assert maker.solved(setup, length)
    assert maker.length_of(after(Gomoku(setup), -1, 1), BRIEF) > 1


def test_a_wrong_length_or_a_lost_position_fails_the_proof():
    setup, length = SHIPPED[30]
    assert not maker.solved(setup, length - 1)
    assert not maker.solved(setup, length + 1)
    assert not maker.solved(setup[:3] + setup[-8:], length)


def test_the_solver_is_x_whoever_won_the_game():
    for seed in range(4):
        for game in maker.self_play(random.Random(seed)):
            puzzle = Gomoku(maker.setup_of(game))
            swapped = [stone and (stone - 1 ^ game.turn) + 1 for stone in game.cells]
            assert (puzzle.turn, list(puzzle.cells)) == (0, swapped)


def test_a_seed_gives_the_same_file_which_the_console_reads(tmp_path, monkeypatch):
    monkeypatch.setattr(maker, "WANTED", {2: 1})
    monkeypatch.setattr(maker, "is_fair", lambda *_: True)  # Few are, so that takes many games.
    files = []
    for seed in ("1", "2", "1"):
        monkeypatch.setattr(source, "PATH", path := tmp_path / f"{len(files)}.bin")
        assert CliRunner().invoke(maker.main, ["--seed", seed, "-o", str(path)]).exit_code == 0
        files.append(path.read_bytes())
    assert files[0] == files[2] != files[1]
    ((setup, length),) = read()
    assert length == 2 and maker.solved(setup, length)


def test_a_position_with_two_quickest_wins_is_unfair():
    assert maker.is_fair(*SHIPPED[0])
    assert not maker.is_fair(bytes((15, 15, 0, 6, 14, 7, 14, 8, 14)), 2)  # An open three.
