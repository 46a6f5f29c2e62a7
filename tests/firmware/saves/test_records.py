import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.model.record import LEVELS, MODES, Record
from firmware.saves.packer import Packer
from firmware.saves.records import count_moves, read_start, unpack

MOVES = st.lists(st.sampled_from([0, 239, 240, 4079, 4080, 65535]) | st.integers(0, 65535))
RECORDS = st.builds(
    Record,
    st.text(max_size=16),
    st.sampled_from(MODES),
    st.sampled_from(LEVELS),
    st.integers(0, 1),
    st.binary(max_size=300),
    MOVES,
    st.booleans(),
)


@settings(max_examples=50)
@given(RECORDS, st.lists(st.tuples(st.integers(0, 9), MOVES), max_size=4))
def test_a_record_that_keeps_changing_round_trips(record, changes):
    packer = Packer()
    for kept, added in [(len(record.moves), []), *changes]:
        record.moves[kept:] = added
        assert unpack(packer.pack(record)) == record


@given(RECORDS, st.integers(0, 400), st.binary(max_size=6))
def test_arbitrary_bytes_are_a_record_or_none(record, at, noise):
    found = unpack(Packer().pack(record)[:at] + noise)
    assert found is None or unpack(Packer().pack(found)) == found


@pytest.mark.parametrize("move", [-1, 65536])
def test_a_move_out_of_range_is_the_games_fault(move):
    with pytest.raises(ValueError, match="0 to 65535"):
        Packer().pack(Record("snake", moves=[move]))


@given(st.lists(st.sampled_from([0, 239, 240, 255, 495, 4079, 4080, 65535]), max_size=9))
@pytest.mark.parametrize(("before", "after"), [(0, 0), (115, 0), (115, 130), (243, 130)])
def test_moves_are_counted_across_the_ends_of_pieces(before, after, moves):
    moves = [1] * before + moves + [2] * after
    value = Packer().packed(Record("gomoku", moves=moves))
    assert count_moves(value, *read_start(value)) == len(moves)
