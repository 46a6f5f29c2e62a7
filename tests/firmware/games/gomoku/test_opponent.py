import ast
import gc
import inspect
import random
import tracemalloc
from itertools import accumulate, islice

import pytest

from benchmarks.gomoku import GROUPS, move_costs, opened, won_positions
from benchmarks.thinking import count_lines, decide
from firmware.games.gomoku import chart, exact_chart, fours, judge, node, search
from firmware.games.gomoku.game import GAME
from firmware.games.gomoku.opponent import LEVELS as BUDGETS
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.rules import Gomoku
from firmware.games.rows_position import arrange
from firmware.model.rng import Rng
from firmware.model.rules import RESULTS, SLICE_LINES
from tests import needs
from tests.effort import exhaustive
from tests.pictured import position

LEVELS = ("easy", "normal", "hard", "max")
ALL_LEVELS = ("easy", "casual", "fair", "normal", "tough", "hard", "master", "max")


def move_of(game, level, seed=0):
    """`master` would think for long, and `max` until told to stop."""
    opponent = GomokuOpponent(Rng(seed))
    any(lines > 1_300_000 for lines in accumulate(opponent.think(game, level)))
    return opponent.move


def moves_of(game, level, seeds=3):
    return {move_of(game, level, seed) for seed in range(seeds)}


def crowded(chance, width, height, share, rule="freestyle"):
    """Random stones, of which none makes five."""
    game = Gomoku(bytes((width, height)), rule=rule)
    for cell in chance.sample(range(width * height), int((width * height - 1) * share)):
        game.play(cell)
        if game.result:
            game.take_back(cell)
    return game


def play_out(game, levels, seed=0):
    opponents = GomokuOpponent(Rng(seed)), GomokuOpponent(Rng(seed + 1))
    while not game.result:
        move = decide(opponents[game.turn], game, levels[game.turn])
        assert game.legal(move)
        game.play(move)
    return game.result


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "rows", [".OOOO. . OXXXX*", "XX*XX . .OOOO", "X .X ..* ...X ....X . OOOO", "XXX*XXX"]
)
def test_a_win_is_taken_rather_than_a_block(rows, level):
    game, stars = position(rows)
    assert moves_of(game, level) == stars


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rows", ["XOOOO* . ..XXX", "....O ...O ..* .O O . ..XXX"])
def test_a_five_is_blocked(rows, level):
    game, stars = position(rows)
    assert moves_of(game, level) == stars


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("level", LEVELS[1:])
@pytest.mark.parametrize(
    "rows", [". . ..*OOO* ...XX", ". . .*OO*O* ..XX", ". .* ..O ...OXX ....O .....*"]
)
def test_an_open_three_is_answered(rows, level):
    game, stars = position(rows)
    assert moves_of(game, level) <= stars


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_win_by_fours_comes_before_answering_a_three(level):
    game, _ = position("OXXX .....X ......X .......X........OOO")
    assert play_out(game, ("hard" if level == "max" else level, "hard")) == "first"
    assert len(game.moves) <= 5


def test_easy_overlooks_a_diagonal_three_more_often_than_a_row_but_stays_near_the_stones():
    def blocks(rows):
        game, stars = position(rows)
        moves = [move_of(game, "easy", seed) for seed in range(120)]
        assert all(move % 20 < 12 and move // 20 < 12 for move in moves)
        return sum(move in stars for move in moves)

    diagonal, row = blocks("* .* ..O ...OX ....O .....* ......*"), blocks(". . .**OOO** ....X")
    assert 70 < diagonal < row < 120


@pytest.mark.parametrize("level", LEVELS[1:3])
@pytest.mark.parametrize("rows", [".", ". . ...O", "OXXXX", "XOOOO", ". ..XXX . ..OOO"])
def test_an_obvious_move_is_made_at_once(rows, level):
    game, opponent = position(rows)[0], GomokuOpponent(Rng(0))
    decide(opponent, Gomoku(), level)
    assert count_lines(opponent, game, level).lines < 20_000  # A tenth of a second on a Pico.


@pytest.mark.parametrize("level", LEVELS)
def test_openings_vary_with_the_seed_and_repeat_with_it(level):
    game = Gomoku()
    assert len(moves_of(game, level, 20)) >= 5
    game.play(210)
    assert len(moves_of(game, level, 20)) >= 4
    assert move_of(game, level, 7) == move_of(game, level, 7)


def test_a_dropped_thought_leaves_no_trace():
    chance, rng = random.Random(4), Rng(0)
    opponent = GomokuOpponent(rng)
    for attempt in range(60):
        dropped = crowded(chance, 12, 12, 0.25) if attempt % 3 else opened(attempt)
        sum(islice(opponent.think(dropped, chance.choice(LEVELS)), chance.randrange(400)))
        game = dropped if attempt % 2 else opened(attempt)
        vars(rng).update(vars(Rng(attempt)))
        assert decide(opponent, game, "normal") == move_of(game, "normal", attempt)


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_cell_is_found(level):
    cells = bytearray(1 + (cell % 20 // 2 + cell // 20) % 2 for cell in range(400))
    for free in (0, 213, 399):
        game = Gomoku()
        arrange(game, cells[:free] + b"\0" + cells[free + 1 :], 1)
        assert not game.result
        assert move_of(game, level) == free


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("size", [(5, 5), (6, 6), (5, 20), (15, 7)])
def test_boards_of_any_size_are_played_to_the_end(size):
    assert play_out(Gomoku(bytes(size)), ("hard", "normal")) != "second"
    assert play_out(Gomoku(bytes(size)), ("easy", "easy"))


def test_more_threats_than_the_lists_hold_still_get_a_legal_move_in_small_slices():
    rows = "XXX..OOO..XXX..OOO OOO..XXX..OOO..XXX . " * 6
    for game in (position(rows)[0], position("XX..OO..XX..OO..XX . . " * 6)[0]):
        for level in LEVELS[:3]:
            opponent = GomokuOpponent(Rng(0))
            assert count_lines(opponent, game, level).longest_slice <= SLICE_LINES
            assert game.legal(opponent.move)


@pytest.mark.parametrize("level", LEVELS[:3])
def test_crowded_boards_get_a_legal_move_within_the_budget(level):
    chance, opponent = random.Random(5), GomokuOpponent(Rng(0))
    for share in (0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 0.9, 1) * 2:
        game = crowded(chance, chance.randint(5, 20), 20, share)
        cost = count_lines(opponent, game, level)
        assert game.legal(opponent.move)
        assert cost.lines <= (950_000 if level == "hard" else 400_000)
        assert cost.longest_slice <= SLICE_LINES


@pytest.mark.parametrize(
    ("level", "mean"), [("easy", 30_000), ("normal", 200_000), exhaustive("hard", 600_000)]
)
def test_the_line_budget_holds(level, mean):
    costs = [cost for seed in range(2) for cost in move_costs(level, seed)]
    lines = sum(cost.lines for cost in costs)
    assert lines <= mean * len(costs)
    assert max(cost.lines for cost in costs) <= 2.5 * mean
    assert max(cost.longest_slice for cost in costs) <= SLICE_LINES
    assert 0.9 <= sum(cost.estimate for cost in costs) / lines <= 1.5


def test_a_dropped_thought_gives_its_search_back():
    def searches():
        return sum(isinstance(found, search.Search) for found in gc.get_objects())

    game, opponent = opened(1), GomokuOpponent(Rng(0))
    opponent.prepare(game)
    gc.collect()
    before, thought = searches(), opponent.think(game, "hard")
    sum(islice(thought, 300))
    assert searches() == before + 1
    del thought
    assert searches() == before


def test_the_menu_offers_every_level_but_max():
    assert (*GAME.levels, "max") == tuple(BUDGETS) == ALL_LEVELS


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize(("below", "level"), [ALL_LEVELS[at : at + 3 : 2] for at in range(4)])
def test_each_level_beats_the_one_two_below(level, below):
    """Neighbours are too close for a few games to tell apart."""
    won = 0
    for seed in range(6):
        won += play_out(opened(seed), (level, below), seed) == "first"
        won += play_out(opened(seed), (below, level), seed) == "second"
    assert won >= 8


def test_hard_converts_each_short_win_by_fours():
    games = won_positions(needs.reference("data/gomoku-wins.jsonl"))[GROUPS[0]]
    assert games
    for game in games:
        winner = RESULTS[game.turn]
        assert play_out(game, ("hard", "hard")) == winner


@pytest.mark.parametrize("module", [chart, exact_chart, fours, judge, node, search])
def test_the_search_never_assigns_three_names_at_once(module):
    """CircuitPython would allocate a tuple each time, which MicroPython does not."""
    for function in ast.walk(ast.parse(inspect.getsource(module))):
        for part in ast.walk(function) if isinstance(function, ast.FunctionDef) else ():
            if isinstance(part, ast.Assign) and isinstance(part.value, ast.Tuple):
                kept = function.name == "__init__" and isinstance(part.targets[0], ast.Attribute)
                assert kept or len(part.value.elts) < 3, f"line {part.lineno}"


def test_no_large_block_is_made_after_the_first():
    """Not for an undo, a hint at another level or a dropped thought: a worn heap has no room."""
    game, opponent = opened(1), GomokuOpponent(Rng(0))
    decide(opponent, game, "easy")
    tracemalloc.start()
    try:
        for level in LEVELS[:3] * 2:
            game.play(decide(opponent, game, level))
            sum(islice(opponent.think(game, "hard"), 300))
            game.take_back(game.moves[-1])
            for _ in opponent.think(game, "normal"):
                assert max(trace.size for trace in tracemalloc.take_snapshot().traces) <= 512
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("level", ALL_LEVELS)
@pytest.mark.parametrize("size", [15, 20])
def test_a_stone_at_the_rim_is_answered_well_inside_the_board(level, size):
    last = size - 1
    for x, y in (0, 0), (last, 0), (0, last), (last, last), (0, 7), (1, last), (last - 1, 1):
        game = Gomoku(size=str(size))
        game.play(y * size + x)
        for move in moves_of(game, level):
            assert all(2 <= side <= last - 2 for side in divmod(move, size))


@pytest.mark.parametrize("level", ALL_LEVELS[:-1])
def test_among_dead_stones_the_move_is_in_the_open(level):
    game, _ = position("XO OX")
    assert all(2 <= side < 12 for side in divmod(move_of(game, level), 20))


@pytest.mark.parametrize("level", ALL_LEVELS[:-1])
@pytest.mark.parametrize(
    ("rule", "turn", "rows"),
    [
        ("standard", 0, "XX.XXX . XOOOO*"),
        ("standard", 0, "OO.OOO . . X.XXXX*"),
        ("renju", 0, "XX.XXX . XOOOO*"),
        ("renju", 0, "OO*OOO"),
        ("renju", 1, "OO*OOO . XXXX"),
    ],
)
def test_only_a_line_that_wins_under_the_rule_is_made_or_blocked(rule, turn, rows, level):
    game, stars = position(rows, turn, rule)
    assert moves_of(game, level) == stars


@pytest.mark.parametrize("level", ALL_LEVELS[:-1])
def test_a_forbidden_block_is_not_played(level):
    game, _ = position("XX.XXX ..O ..O ..O ..O ..X", rule="renju")
    assert all(map(game.legal, moves_of(game, level)))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_second_player_wins_by_a_four_whose_block_is_forbidden(level):
    game, stars = position(". . ..X ....XX ...XO ...X.O ......O .......* ........X", 1, "renju")
    assert moves_of(game, level) == stars


@pytest.mark.parametrize("rule", ["standard", "renju"])
def test_other_rules_get_legal_moves_in_small_slices(rule):
    chance, opponent = random.Random(6), GomokuOpponent(Rng(0))
    for share in (0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 0.9):
        game = crowded(chance, 15, 15, share, rule)
        for level in ("easy", "normal"):
            sum(islice(opponent.think(game, "hard"), chance.randrange(300)))
            assert count_lines(opponent, game, level).longest_slice <= SLICE_LINES
            assert game.legal(opponent.move)
    assert play_out(Gomoku(size="15", rule=rule), ("normal", "easy")) == "first"
    assert play_out(Gomoku(bytes((7, 7)), rule=rule), ("casual", "easy"))
