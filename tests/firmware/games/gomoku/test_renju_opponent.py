"""The search's idea of a forbidden point, held against the rules'."""

import random
from copy import deepcopy
from itertools import islice, product

import pytest

from benchmarks.renju import SIDE, crowded
from benchmarks.thinking import count_lines, decide
from firmware.games.gomoku.chart import FORBIDDEN, KINDS, ROW
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.renju import _verdict
from firmware.games.gomoku.rules import Gomoku
from firmware.games.rows import O, X
from firmware.model.rng import Rng
from firmware.model.rules import SLICE_LINES

# The first player wins on 7,7 by a four and a three. Its second three is false.
FALSE_THREE = (
    "4,7 2,13 5,7 3,13 6,7 4,13 7,4 3,7 7,5 13,9 8,6 6,9 10,4 11,8 12,8 8,5 10,6 12,2 11,7 13,11"
)


def point_of(cell):
    return cell // SIDE * ROW + cell % SIDE * 2


def empty_cells(game):
    return [cell for cell, stone in enumerate(game.cells) if not stone]


def stones(game):
    return [cell for cell, stone in enumerate(game.cells) if stone]


def fives(game, stone):
    found = []
    for cell in empty_cells(game):
        game.cells[cell] = stone
        found += [cell] * bool(game._lines(cell))
        game.cells[cell] = 0
    return found


def has_false_three(game, cell):
    """Only a second three makes the rules ask about another cell."""
    return isinstance(next(_verdict(game, [cell])), int) and not game.forbidden(cell)


@pytest.fixture(scope="module")
def delicate():
    """Positions with no five to make, each with a point that only a false three leaves legal."""
    chance, found = random.Random(4), []
    while len(found) < 40:
        game = crowded(chance)
        for cell in fives(game, X):
            game.cells[cell] = O
        cells = [cell for cell in empty_cells(game) if has_false_three(game, cell)]
        if cells and not fives(game, O) and not any(map(game._lines, stones(game))):
            found.append((game, cells))
    return found


@pytest.mark.parametrize("level", ["normal", "hard", "max"])
def test_a_four_three_with_a_false_three_beside_it_is_played(level):
    game, opponent = Gomoku(size="15", rule="renju"), GomokuOpponent(Rng(0))
    for move in FALSE_THREE.split():
        x, y = map(int, move.split(","))
        game.play(y * SIDE + x)
    sum(islice(opponent.think(game, level), 6000))
    assert opponent.move == 7 * SIDE + 7


def test_the_chart_forbids_no_point_that_the_rules_allow(delicate):
    opponent = GomokuOpponent(Rng(0))
    for game, _ in delicate:
        opponent.prepare(game)
        chart = opponent.search.chart
        sum(chart.sync(game))
        for cell in empty_cells(game):
            if FORBIDDEN in (chart.codes[point_of(cell)], chart.look(point_of(cell))):
                assert game.forbidden(cell)


def test_a_legal_straight_four_is_never_passed_over(delicate):
    def wins(game, cell):
        game.cells[cell] = X
        ends = fives(game, X)
        game.cells[cell] = 0
        return len(ends) > 1

    tried = 0
    for game, cells in delicate:
        if any(wins(game, cell) for cell in cells):
            move = decide(GomokuOpponent(Rng(0)), game, "normal")
            assert game.legal(move)
            assert wins(game, move)
            tried += 1
    assert tried


def test_a_legal_block_is_counted_on_and_then_made(delicate):
    """The second player is given a three in line with the point, and makes a four of it."""
    tried = 0
    for (game, cells), step in product(delicate, (1, -1, SIDE, -SIDE)):
        game, block = deepcopy(game, {id(game._renju): game._renju}), cells[0]
        row = [block + at * step for at in range(1, 5)]
        if not all(cell in empty_cells(game) for cell in row):
            continue
        for cell in row[1:]:
            game.cells[cell] = O
        calm = not fives(game, O)
        game.cells[row[0]] = O
        if calm and fives(game, O) == [block] and has_false_three(game, block):
            assert decide(GomokuOpponent(Rng(0)), game, "normal") == block
            game.cells[row[0]], game.turn = 0, 1
            opponent = GomokuOpponent(Rng(0))
            opponent.prepare(game)
            sum(opponent.search.chart.sync(game))
            fours = opponent.search.fours
            fours.begin(point_of(row[0]) + 1, len(KINDS), 1)
            while fours.step():
                pass
            assert not fours.plies
            tried += 1
    assert tried


def test_crowded_positions_get_legal_moves_in_small_slices(delicate):
    opponent = GomokuOpponent(Rng(0))
    for game, _ in delicate:
        assert count_lines(opponent, game, "normal").longest_slice <= SLICE_LINES
        assert game.legal(opponent.move)
