import random
import statistics
from itertools import islice

import pytest

from benchmarks.battleship import shots_to_sink, uniform_fleets
from benchmarks.thinking import count_lines, decide
from firmware.games.battleship.chart import SPOTS, Chart
from firmware.games.battleship.fleet import surroundings
from firmware.games.battleship.odds import CERTAIN, Odds
from firmware.games.battleship.opponent import BattleshipOpponent
from firmware.games.battleship.rules import HIT, MISS, SUNK, Battleship
from firmware.model.rng import Rng
from firmware.model.rules import SLICE_LINES

LEVELS = ("easy", "normal", "hard", "max")


@pytest.fixture(scope="module")
def fleets():
    return list(islice(uniform_fleets(1), 40))


def marks(**cells):
    sea = bytearray(100)
    for name, mark in (("miss", MISS), ("hit", HIT), ("sunk", SUNK)):
        for cell in cells.get(name, ()):
            sea[cell] = mark
    return bytes(sea)


def shots_at(sea, level):
    return {decide(BattleshipOpponent(Rng(seed)), sea, level) for seed in range(20)}


def chart_of(sea):
    chart = Chart()
    list(chart.read(sea))
    return chart


@pytest.mark.parametrize("level", LEVELS)
def test_a_hit_ship_is_finished_along_its_line(level):
    assert shots_at(marks(hit=[44]), level) <= {34, 43, 45, 54}
    assert shots_at(marks(hit=[44, 45]), level) <= {43, 46}
    assert shots_at(marks(hit=[9, 19]), level) == {29}


def test_an_obvious_shot_is_made_at_once():
    sea = marks(hit=[44, 45], miss=[43])
    assert count_lines(BattleshipOpponent(Rng(0)), sea, "hard").lines < 3000


def test_hard_finishes_in_the_direction_that_has_room():
    two_deckers = [0, 1, 3, 4, 6, 7]
    assert shots_at(marks(sunk=two_deckers, hit=[55], miss=[53, 56]), "hard") <= {45, 65}


def test_only_easy_wastes_shots_beside_a_wreck():
    wreck = range(42, 46)
    sea = marks(sunk=wreck, miss=[*range(30), *range(70, 100)])
    beside = set(surroundings(wreck))
    assert shots_at(sea, "easy") & beside
    assert not (shots_at(sea, "normal") | shots_at(sea, "hard")) & beside


def test_the_chart_counts_the_ships_afloat():
    assert list(chart_of(marks(sunk=[0, 1, 2, 3, 9, 19, 90, 98, 99])).afloat) == [0, 3, 1, 2, 0]


def test_the_odds_add_up_to_the_fleet_and_favour_edges_as_real_fleets_do(fleets):
    odds = Odds(chart_of(marks()))
    list(odds.estimate(1, wounded=False))
    assert sum(odds.decks) / CERTAIN == pytest.approx(20, abs=0.3)
    edge = [cell for cell in range(100) if {cell % 10, cell // 10} & {0, 9}]
    seas = [Battleship(fleet).seas[0] for fleet in fleets]
    real = statistics.mean(sum(bool(sea.ship_at(cell)) for cell in edge) for sea in seas)
    assert sum(odds.decks[SPOTS[cell]] for cell in edge) / CERTAIN == pytest.approx(real, abs=1)


@pytest.mark.exhaustive
def test_each_level_needs_fewer_shots_than_the_one_below(fleets):
    easy, normal, hard = (
        statistics.mean(shots_to_sink(fleet, level, at) for at, fleet in enumerate(fleets))
        for level in LEVELS[:3]
    )
    assert easy - 5 > normal > hard + 1
    assert hard < 58  # Forty fleets leave an error of 1; the benchmark takes 2,000.


@pytest.mark.parametrize("level", LEVELS[:3])
def test_the_line_budget_holds(level, fleets):
    costs = []
    shots_to_sink(fleets[0], level, 0, costs)
    assert max(cost.lines for cost in costs) <= (300_000 if level == "hard" else 5000)
    assert max(cost.longest_slice for cost in costs) <= SLICE_LINES
    assert 1 <= sum(cost.estimate for cost in costs) / sum(cost.lines for cost in costs) <= 2


@pytest.mark.parametrize("level", LEVELS)
def test_openings_vary(level):
    assert len(shots_at(marks(), level)) >= 6


@pytest.mark.parametrize("level", LEVELS[:3])
def test_impossible_marks_and_dropped_thoughts_still_give_a_fresh_cell(level):
    chance, opponent = random.Random(0), BattleshipOpponent(Rng(0))
    for _ in range(150):
        sea = bytearray(chance.choices(range(4), [chance.random() ** 4 for _ in range(4)], k=100))
        sea[chance.randrange(100)] = 0
        list(islice(opponent.think(marks(), level), chance.randrange(30)))
        assert max(opponent.think(bytes(sea), level)) <= SLICE_LINES
        assert sea[opponent.move] == 0
