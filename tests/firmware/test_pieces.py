import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.memory.pieces import PIECE, Bytes, Numbers

SIZES = st.sampled_from([0, 1, PIECE - 1, PIECE, PIECE + 1, 2 * PIECE, 300])


@pytest.mark.parametrize("kind", [Numbers, Bytes])
@given(st.lists(st.tuples(st.sampled_from(["append", "extend", "cut", "pop", "copy"]), SIZES)))
def test_it_behaves_as_a_list_and_its_copies_never_change(kind, steps):
    series, plain, copies = kind(), [], []
    for number, (step, size) in enumerate(steps):
        for each in (series, plain):
            if step == "append":
                each.append(number % 256)
            elif step == "extend":
                each.extend([(number + at) % 256 for at in range(size)])
            elif step == "cut":
                del each[size:]
            elif step == "pop" and plain:
                each.pop()
        if step == "copy":
            copies.append((series.first(size), plain[:size]))
    assert (series, len(series), series[-3:]) == (plain, len(plain), plain[-3:])
    assert series == kind(plain) and series != kind([*plain, 0]) and series != None  # noqa: E711
    assert all(series[at] == plain[at] for at in range(-len(plain), len(plain), 41))
    assert all(len(piece) <= PIECE for piece in series.pieces)
    assert all(copy == wanted for copy, wanted in copies)


@given(SIZES, SIZES, SIZES)
def test_any_range_of_bytes_can_be_read(size, start, length):
    data = bytes(at % 251 for at in range(size))
    assert Bytes(data).read(start, start + length) == data[start : start + length]


def test_past_its_end_is_an_index_error():
    for index in (1, -2):
        with pytest.raises(IndexError):
            Numbers([5])[index]
