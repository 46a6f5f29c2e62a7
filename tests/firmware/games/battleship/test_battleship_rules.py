from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.games.battleship.fleet import UPRIGHT, Harbour, random_fleet
from firmware.games.battleship.rules import HIT, MISS, SUNK, Battleship
from firmware.model.rng import Rng

seeds = st.integers(0, 2**29)


@given(seeds)
def test_every_fleet_is_legal(seed):
    fleet = Harbour(random_fleet(Rng(seed)))
    ships = [[divmod(cell, 10) for cell in ship] for ship in fleet.ships]
    assert [len(ship) for ship in ships] == [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]
    for ship in ships:
        (top, left), (bottom, right) = ship[0], ship[-1]
        assert 0 <= top <= bottom < 10 and 0 <= left <= right < 10
        assert sorted((bottom - top, right - left)) == [0, len(ship) - 1]
    for one, other in combinations(ships, 2):
        assert all(max(abs(a - c), abs(b - d)) > 1 for a, b in one for c, d in other)


def test_fleets_differ_from_seed_to_seed():
    assert len({random_fleet(Rng(seed)) for seed in range(300)}) == 300


@pytest.mark.parametrize("places", [[7], [70 + UPRIGHT], [0, 14], [0, 2 + UPRIGHT], [200]])
def test_a_ship_that_touches_or_leaves_the_sea_is_refused(places):
    with pytest.raises(ValueError, match="touches another or leaves the sea"):
        Harbour(bytes(places))


@given(seeds, st.permutations(range(100)), st.permutations(range(100)))
def test_a_hit_earns_another_shot_and_twenty_win(seed, first, second):
    rng = Rng(seed)
    rules = Battleship(random_fleet(rng) + random_fleet(rng))
    orders, hits, history = [first, second], [set(), set()], []
    while not rules.result:
        turn, sea = rules.turn, rules.seas[rules.turn]
        cell = orders[turn].pop()
        history.append((cell, turn, rules.visible()))
        rules.play(cell)
        ship = next((set(ship) for ship in sea.fleet.ships if cell in ship), None)
        if ship:
            hits[turn].add(cell)
        assert sea.marks[cell] == (MISS if not ship else SUNK if ship <= hits[turn] else HIT)
        assert rules.turn == (turn if ship else 1 - turn)
        assert (rules.result is not None) == (len(hits[turn]) == 20)
    assert rules.result == ("first", "second")[turn]
    for cell, turn, visible in reversed(history):
        rules.take_back(cell)
        assert (rules.turn, rules.visible(), rules.result) == (turn, visible, None)
