"""A finding must be true."""

import random
from types import SimpleNamespace

import pytest

from benchmarks.review import game as played_by_the_console
from dotcade.files import move_string
from dotcade.files.games import start_of
from dotcade.reviewing import steps
from firmware.games.gomoku.chains import Chains
from firmware.games.gomoku.prover import SURE_PLIES
from firmware.games.gomoku.rules import RULES
from firmware.games.rows_review import LIKELY, LOSING_MOVE, MISSED_WIN, MISTAKE, SURE, Review
from firmware.model.record import Record
from firmware.model.rules import RESULTS
from tests.firmware.games.four.test_opponent import random_position, stones_of, value
from tests.firmware.games.gomoku.test_prover import crowded, wins_by_fours


def reviewed(record, advised=True):
    review = Review(record)
    sum(steps(review, record, advised))
    for finding in review.findings:
        if finding.line:
            game = after(record, finding.at, *finding.line)
            mover = after(record, finding.at).turn
            assert game.result == RESULTS[mover ^ (finding.kind != MISSED_WIN)]
    return review


def after(record, count, *moves):
    game = start_of(record)
    for move in [*record.moves[:count], *moves]:
        assert game.legal(move)
        game.play(move)
    return game


def summary(review):
    return [(finding.at + 1, finding.kind) for finding in review.findings[::-1]]


def solved(game):
    return value(*stones_of(game))


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 60), marks=pytest.mark.exhaustive)]
)
def test_four_in_a_row_names_exactly_the_moves_that_minimax_does(seeds):
    kinds = set()
    for seed in seeds:
        chance = random.Random(seed)
        game = random_position(chance, 14)
        if any(game._lines(cell) for cell in range(25) if game.cells[cell]):
            continue
        record = Record("four", setup=bytes(game.cells) + bytes([game.turn]))
        for _ in range(chance.choice([4, 25])):
            if not game.result:
                record.moves.append(chance.choice([c for c in range(25) if game.legal(c)]))
                game.play(record.moves[-1])
        values = [solved(after(record, count)) for count in range(len(record.moves) + 1)]
        review = reviewed(record)
        assert list(review.scores) == [SURE * one for one in values]
        worse = {at for at in range(len(record.moves)) if -values[at + 1] < values[at]}
        assert {finding.at for finding in review.findings} == worse
        for finding in review.findings:
            kinds.add(finding.kind)
            assert -solved(after(record, finding.at, finding.better)) == values[finding.at]
            assert values[finding.at + (finding.kind != MISSED_WIN)] == 1
            assert finding.line
    assert kinds == {MISSED_WIN, LOSING_MOVE, MISTAKE}


def gomoku(*points, rule="freestyle"):
    moves = [y * 15 + x for x, y in points]
    return Record("gomoku", moves=moves, options={"size": "15", "rule": rule})


# O leaves an open three twice, and X takes it the second time.
CARELESS = [
    (5, 7),
    (5, 5),
    (6, 7),
    (9, 10),
    (7, 7),
    (0, 0),
    (14, 0),
    (0, 14),
    (8, 7),
    (9, 7),
    (4, 7),
]


@pytest.mark.parametrize("rule", RULES)
def test_an_open_three_that_both_overlook(rule):
    record = gomoku(*CARELESS, rule=rule)
    review = reviewed(record, advised=False)
    assert summary(review) == [(6, MISTAKE), (7, MISSED_WIN), (8, LOSING_MOVE)]
    assert {finding.better for finding in review.findings} <= {7 * 15 + 4, 7 * 15 + 8}
    assert [len(finding.line) for finding in review.findings] == [4, 3, 4]


def test_a_game_that_was_resigned_has_a_losing_move():
    assert summary(reviewed(gomoku(*CARELESS[:9]), advised=False))[-1] == (8, LOSING_MOVE)


def test_a_large_mistake_is_found_by_estimate():
    record = gomoku((7, 7), (8, 8), (14, 0), (9, 7))
    (finding,) = [finding for finding in reviewed(record).findings if finding.at == 2]
    assert finding.kind == MISTAKE
    assert max(abs(finding.better % 15 - 7), abs(finding.better // 15 - 7)) <= 2


def test_filling_up_a_board_on_which_nobody_can_win_is_no_mistake():
    record = move_string.parse(
        "9x9 f6e6e5f5g4d4g5g6e4d5h4e7f4i4e3d2d3f7e2e1c4b5f3h5e8g3i7h6g8c3b4h8c7h7h9d7g7b9c8b8d8f8"
        "c5c6b6e9d9a1a5i5a6d1c1a4b1h2a9f2b2b7i8g2i1a7i2i6c2i9f1a2c9a8f9i3d6g9a3h1g1h3b3"
    )
    assert summary(reviewed(record)) == []


@pytest.mark.parametrize(
    ("score", "got", "named"), [(-97, -LIKELY, False), (-97, -SURE, True), (-60, -LIKELY, True)]
)
def test_a_side_that_is_all_but_lost_is_blamed_only_on_a_proof(score, got, named):
    review = Review(gomoku(*CARELESS))
    review._note(5, SimpleNamespace(score=score, got=got, better=108))
    assert summary(review) == [(6, MISTAKE)] * named


def test_a_review_that_is_dropped_goes_on_to_the_same_findings():
    record = gomoku(*CARELESS)
    review, slices = Review(record), 1
    while review.left or any(finding.line is None for finding in review.findings):
        slices *= 2
        list(zip(range(slices), steps(review, record, False), strict=False))
    assert summary(review) == summary(reviewed(record, advised=False))


def last_move_missed(record, game):
    """Passes over the win in the emptiest corner, and weighs just that move."""
    record.moves.append(max(cell for cell in range(len(game.cells)) if game.legal(cell)))
    review = Review(record)
    for _ in steps(review, record, False):
        if review.left < len(record.moves):
            break
    return [finding.better for finding in review.findings if finding.kind == MISSED_WIN]


@pytest.mark.parametrize("rule", RULES)
def test_every_win_by_fours_that_is_passed_over_is_found(rule):
    missed = 0
    for seed in range(8):
        game = crowded(rule, seed)
        size = bytes((game.width, game.height))
        record = Record("gomoku", setup=size, moves=list(game.moves), options={"rule": rule})
        if wins_by_fours(game, SURE_PLIES):
            (better,) = last_move_missed(record, game)
            assert wins_by_fours(game, SURE_PLIES, [better])
            missed += 1
    assert missed


def test_no_list_holds_every_cell_where_any_stone_might_change_what_renju_forbids(monkeypatch):
    """A Pico's worn heap had no block for it."""
    lengths = []

    def won_by_fours(chains, root, spoilers, real=Chains._won_by_fours):
        yield from real(chains, root, spoilers)
        if spoilers and chains._board.delicate:
            lengths.append(len(spoilers))

    monkeypatch.setattr(Chains, "_won_by_fours", won_by_fours)
    record = played_by_the_console(65)
    sum(steps(Review(record), record))
    assert lengths and max(lengths) < 32
