import random
from functools import cache

import pytest

from benchmarks.four import points, solved_positions
from benchmarks.thinking import count_lines, decide
from dotcade.engines.four_positions import after, each_cell
from firmware.games.four.geometry import BOARD, IMAGES, LINES, LINES_AT, SPANS
from firmware.games.four.opponent import FourOpponent
from firmware.games.four.planner import Planner
from firmware.games.four.rules import Four
from firmware.model.rng import Rng
from firmware.model.rules import SLICE_LINES
from tests import needs

LEVELS = ("easy", "normal", "hard", "max")


def position(rows, turn=0):
    """Loaded from a picture, so it has no move order."""
    return Four(bytes([".XO".index(mark) for mark in rows.replace(" ", "")] + [turn]))


def random_position(chance, stones):
    while True:
        game = Four()
        for cell in chance.sample(range(25), stones):
            game.play(cell)
        if not game.result:
            return game


def stones_of(game):
    """The side to move's, then the other's."""
    return tuple(
        sum(1 << cell for cell, stone in enumerate(game.cells) if stone == colour)
        for colour in (game.turn + 1, 2 - game.turn)
    )


def moves_of(game, level, seeds=range(20)):
    return {decide(FourOpponent(Rng(seed)), game, level) for seed in seeds}


@cache
def value(own, theirs):
    """Plain minimax, which shares nothing with the search."""
    if any(span & theirs == span for span in SPANS):
        return -1
    best = None
    for stone in each_cell(BOARD & ~(own | theirs)):
        best = max(-1 if best is None else best, -value(theirs, own | stone))
        if best == 1:
            break
    return best or 0


def test_the_lines_are_those_that_the_rules_reward():
    assert len(set(LINES)) == 28
    for number, line in enumerate(LINES):
        assert Four(bytes([cell in line for cell in range(25)] + [1])).result == "first"
        assert all(number in LINES_AT[cell] for cell in line)


def test_each_of_eight_symmetries_keeps_the_lines():
    assert len({bytes(image) for image in IMAGES}) == 8
    for image in IMAGES:
        assert {sum(1 << image[cell] for cell in line) for line in LINES} == set(SPANS)


@pytest.mark.parametrize("level", LEVELS)
def test_a_win_is_taken_at_once_rather_than_a_block(level):
    game = position("XXX.. ..... OOO.. ..... .....")
    assert moves_of(game, level) == {3}
    assert count_lines(FourOpponent(Rng(0)), game, level).lines < 3000


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_loss_is_blocked(level):
    assert moves_of(position("X.... .X... O.X.. ..... O....", turn=1), level) == {18}


@pytest.mark.parametrize("level", LEVELS[1:])
def test_an_open_three_is_prevented(level):
    assert moves_of(position("O.... ..... .XX.. ..... .....", turn=1), level) <= {10, 13, 14}


def test_easy_overlooks_a_diagonal_more_often_than_a_row():
    def blocks(rows, cell):
        game = position(rows, turn=1)
        return sum(decide(FourOpponent(Rng(seed)), game, "easy") == cell for seed in range(200))

    diagonal = blocks("...X. ..X.. .X... ....O ...O.", 15)
    row = blocks(".XXXO ..... ..... ..... ...O.", 0)
    assert 80 < diagonal < row - 20 < 175


def test_hard_agrees_with_plain_minimax():
    chance = random.Random(1)
    for _ in range(60):
        game = random_position(chance, chance.randint(15, 24))
        own, theirs = stones_of(game)
        move = decide(FourOpponent(Rng(0)), game, "hard")
        assert game.legal(move)
        assert -value(theirs, own | 1 << move) == value(own, theirs)


def test_hard_finds_a_best_move_in_each_solved_position():
    for game, best in solved_positions(needs.reference("data/four-solved.jsonl")):
        assert decide(FourOpponent(Rng(0)), game, "hard") in best


def test_only_the_inner_diagonals_answer_the_centre_and_all_are_used():
    assert moves_of(position("..... ..... ..X.. ..... .....", 1), "hard") == {6, 8, 16, 18}


@pytest.mark.parametrize("level", LEVELS)
def test_openings_vary(level):
    assert len(moves_of(Four(), level)) >= 5


def test_hard_makes_only_the_choices_that_the_proof_walks():
    chance = random.Random(2)
    for _ in range(60):
        game = random_position(chance, chance.choice([0, 1, 2, 3, *range(7, 20)]))
        own, theirs = stones_of(game)
        standard, planner = after((theirs, own), 0), Planner(Rng(chance.randrange(99)))
        for _ in planner.plan(*standard, "hard"):
            pass
        walked = {after(standard, stone) for stone in list(each_cell(planner.choices)) or [0]}
        for move in moves_of(game, "hard", range(3)):
            assert after((own, theirs), 1 << move) in walked


@pytest.mark.parametrize(
    ("level", "below", "share"), [("normal", "easy", 0.7), ("hard", "normal", 0.62)]
)
def test_each_level_beats_the_one_below(level, below, share):
    assert sum(points(level, below, seed) for seed in range(60)) >= share * 60


@pytest.mark.parametrize(("level", "most"), [("easy", 5000), ("normal", 400_000), ("hard", 1.2e6)])
def test_the_line_budget_holds_even_where_the_search_is_cut_short(level, most):
    chance = random.Random(3)
    games = [position(".O... O.... ....X ..... ..X..")]
    games += [random_position(chance, stones) for stones in range(25)]
    costs = [count_lines(FourOpponent(Rng(0)), game, level) for game in games]
    assert level != "hard" or costs[0].estimate > 1_150_000
    assert max(cost.lines for cost in costs) <= most
    assert sum(cost.lines for cost in costs) / len(costs) <= most / 2 + 2000
    assert max(cost.longest_slice for cost in costs) <= SLICE_LINES
    assert 1 <= sum(cost.estimate for cost in costs) / sum(cost.lines for cost in costs) <= 2


def test_a_dropped_thought_leaves_no_trace():
    chance, opponent = random.Random(4), FourOpponent(Rng(0))
    for slices in range(0, 60, 3):
        thought = opponent.think(random_position(chance, 4), "hard")
        for _ in zip(range(slices), thought, strict=False):
            pass
        game = random_position(chance, 9)
        assert decide(opponent, game, "hard") in moves_of(game, "hard")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "rows",
    [
        "XXOOX OOXXO XXOOX OOXXO XXOO.",
        "OO... ..... ..... ..... .....",
        "X.X.. ..... ..... ..... ....X",
        "OOO.. O.... O.... ..... .....",
    ],
)
def test_any_loaded_position_gets_a_legal_move(rows, level):
    game = position(rows)
    assert game.legal(decide(FourOpponent(Rng(0)), game, level))
