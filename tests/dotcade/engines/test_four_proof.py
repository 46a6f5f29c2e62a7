import random
import struct
from itertools import islice
from pathlib import Path

import pytest
from click.testing import CliRunner

from dotcade.commands import prove
from dotcade.engines import four_book
from dotcade.engines.four_proof import first_positions, walk
from firmware.games.four import book, planner


def test_the_walk_starts_from_the_empty_board_and_six_distinct_first_stones():
    assert len(first_positions()) == 7


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("start", first_positions())
def test_a_part_of_the_proof_from_each_start(start):
    steps = list(islice(walk([start]), 3000))
    assert len(steps) == 3000
    assert not any(step.loses for step in steps)


def test_the_proof_fails_for_an_opponent_that_can_lose(monkeypatch):
    monkeypatch.setitem(planner.LEVELS, "hard", planner.LEVELS["easy"])
    result = CliRunner().invoke(prove.command)
    assert result.exit_code == 1
    assert "can then lose" in result.output


@pytest.mark.parametrize(("choices", "loses"), [(1 << 3, False), (1 << 3 | 1 << 24, True)])
def test_the_proof_tries_every_choice(monkeypatch, choices, loses):
    monkeypatch.setattr(book, "look_up", lambda own, theirs: choices)
    three_in_the_top_row = (0, 0b111)
    assert next(walk([three_in_the_top_row])).loses == loses


def test_the_book_holds_every_early_position_and_what_its_generator_finds():
    layers = four_book.positions_by_stones()
    records = list(struct.iter_unpack(book.RECORD, Path(book.PATH).read_bytes()))
    assert [record[:2] for record in records] == sorted(set().union(*layers))
    assert all(book.look_up(own, theirs) == moves != 0 for own, theirs, moves in records)
    for position in random.Random(0).sample(sorted(layers[3]), 8):
        assert book.look_up(*position) == four_book.best_moves(position, four_book.VARIETY[3])


def test_a_position_outside_the_book_has_no_moves():
    assert book.look_up(7, 0) == 0
