"""The prover is held against the rules themselves, on small and crowded boards."""

import random

import pytest

from firmware.games.gomoku.prover import SURE_PLIES, Prover
from firmware.games.gomoku.rules import RULES, Gomoku
from firmware.model.rules import RESULTS, SLICE_LINES

AMPLE = 3_000_000


def crowded(rule, seed, most=36):
    """A position in which nobody has a four."""
    rng = random.Random(seed)
    game = Gomoku(bytes(rng.choice([(9, 9), (10, 8), (7, 10)])), rule=rule)
    for _ in range(rng.randrange(most // 3, most)):
        cell = min(rng.sample(moves(game), 3), key=lambda cell: from_the_middle(game, cell))
        game.play(cell)
        if game.result or fives(game, game.turn ^ 1, cell):
            game.take_back(cell)
    return game


def from_the_middle(game, cell):
    return abs(cell % game.width - game.width // 2) + abs(cell // game.width - game.height // 2)


def moves(game):
    return [cell for cell in range(len(game.cells)) if game.legal(cell)]


def fives(game, side, near):
    found = []
    for step in (1, game.width - 1, game.width, game.width + 1):
        for cell in range(near - 4 * step, near + 5 * step, step):
            if 0 <= cell < len(game.cells) and not game.cells[cell] and cell not in found:
                game.cells[cell] = side + 1
                found += [cell] * bool(game._lines(cell))
                game.cells[cell] = 0
    return found


def wins_by_fours(game, plies, theirs=()):
    for cell in (theirs or moves(game)) if plies >= 3 and len(theirs) < 2 else ():
        if game.legal(cell):
            game.play(cell)
            made = fives(game, game.turn ^ 1, cell)
            won = len(made) > 1 or bool(made and not game.legal(made[0]))
            if made and not won:
                game.play(made[0])
                won = wins_by_fours(game, plies - 2, fives(game, game.turn ^ 1, made[0]))
                game.take_back(made[0])
            game.take_back(cell)
            if won:
                return True
    return False


def proved(search, prover):
    assert max(search) <= 2 * SLICE_LINES  # These boards have far more threes than a game's.
    return prover.plies


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 60), marks=pytest.mark.exhaustive)]
)
def test_the_shortest_win_by_fours_is_found_with_no_budget(rule, seeds):
    lengths = set()
    for seed in seeds:
        game = crowded(rule, seed)
        prover = Prover(game)
        plies = proved(prover.win(game, 0), prover)
        lengths.add(plies)
        assert not wins_by_fours(game, plies - 2 if plies else SURE_PLIES), seed
        assert not plies or wins_by_fours(game, plies), seed
    assert len(lengths) > 2


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 60), marks=pytest.mark.exhaustive)]
)
def test_a_win_survives_every_reply_all_the_way_to_five(rule, seeds):
    quiet = 0
    for seed in seeds:
        game = crowded(rule, seed, 20)
        winner, prover = game.turn, Prover(game, 4096)
        plies = proved(prover.win(game, 60_000), prover)
        if not plies:
            continue
        while True:
            move = prover.move
            assert game.legal(move)
            game.play(move)
            if game.result:
                break
            quiet += not fives(game, winner, move)
            lasts = {}
            for reply in moves(game):
                game.play(reply)
                assert not game.result
                lasts[reply] = proved(prover.win(game, AMPLE, plies - 2), prover)
                assert 0 < lasts[reply] <= plies - 2, (seed, reply)
                game.take_back(reply)
            game.play(max(lasts, key=lasts.get))
            plies = proved(prover.win(game, AMPLE, plies - 2), prover)
        assert game.result == RESULTS[winner]
    assert quiet


def position(black, white, rule="freestyle"):
    game = Gomoku(size="15", rule=rule)
    for pair in zip(black, [*white, None], strict=False):
        for x, y in filter(None, pair):
            game.play(y * 15 + x)
    return game


CORNERS = [(0, 0), (14, 0), (0, 14), (14, 14)]


def test_an_open_three_can_be_stopped_and_two_cannot():
    game = position([(5, 7), (6, 7), (7, 7)], CORNERS[:2])
    prover = Prover(game)
    assert not proved(prover.loss(game, 50_000), prover)
    assert prover.move in (7 * 15 + 4, 7 * 15 + 8)
    game = position([(5, 7), (6, 7), (7, 5), (7, 6), (7, 7)], CORNERS)
    assert proved(prover.loss(game, 50_000), prover) == 4
    line, before = [], bytes(game.cells)
    list(prover.play_out(game, 50_000, 4, line))
    assert game.cells == before
    for move in line:
        game.play(move)
    assert (len(line), game.result) == (4, "first")


@pytest.mark.parametrize(("rule", "plies"), [("renju", 3), ("standard", 0)])
def test_a_four_wins_if_its_block_is_forbidden(rule, plies):
    black = [(5, 7), (6, 7), (7, 5), (7, 6), (12, 12)]
    game = position(black, [(11, 11), (10, 10), (9, 9), (0, 14)], rule)
    prover = Prover(game)
    assert proved(prover.win(game, 0), prover) == plies


def test_a_search_that_is_dropped_leaves_nothing_behind():
    game = position([(5, 7), (6, 7), (7, 5), (7, 6)], CORNERS)
    for slices in range(1, 30):
        prover = Prover(game)
        list(zip(range(slices), prover.win(game, AMPLE), strict=False))
        assert proved(prover.win(game, AMPLE, 5), prover) == 5
