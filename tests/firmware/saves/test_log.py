from binascii import crc32
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.model.record import Record
from firmware.saves import log
from firmware.saves.parser import parse
from firmware.saves.store import Store
from hal.virtual import MemoryStorage
from tests.records import entry

SAMPLES = Path(__file__).with_name("samples")
SAMPLE = (SAMPLES / "version-1.bin").read_bytes()


def checked(body):
    """An entry, by the words of docs/internals/saves.md."""
    return body + (crc32(body) % 2**22 + 2**22).to_bytes(3, "little")


@pytest.mark.parametrize("version", range(1, log.VERSION + 1))
@pytest.mark.parametrize("blank", [b"", b"\0", b"\xff"])
def test_the_stored_sample_of_every_version_opens(version, blank):
    store = Store(MemoryStorage((SAMPLES / f"version-{version}.bin").read_bytes() + blank * 99))
    assert store.notice is None
    assert store.get("settings") == b"\3\1\0"
    assert store.get("score:four:computer:hard") == bytes(range(8))
    assert store.get("gone") is None
    moves = [0, 239, 240, 4079, 4080, 65535]
    assert store.load("slot:1") == Record("snake", "solo", "easy", 0, b"\xff\0", moves)
    game = Record("gomoku", "computer", "hard", 1, bytes((15, 20)), [112, 299, 0], True)
    assert store.load("game:gomoku") == game


def test_the_bytes_are_as_documented():
    assert log.header(0x123) == b"DOT\3\x23\1\xfc"
    assert entry("k", b"ab") == checked(b"\1\2\0\0\0kab")
    assert entry("k", b"abc", b"ab") == checked(b"\1\1\0\2\0kc")
    assert entry("k", b"abc", b"ab", True) == checked(b"\x81c")
    assert entry("k", b"a", b"ab", True) == checked(b"\1\0\0\1\0k")
    assert entry("k", None, b"ab") == checked(b"\1\0\0\xff\xffk")


def test_a_flipped_bit_costs_at_most_one_key_and_invents_nothing():
    whole, _ = parse(SAMPLE)
    prefixes = [parse(SAMPLE[:size])[0] for size in range(len(SAMPLE) + 1)]
    written = {item for values in prefixes for item in values.items()}
    for bit in range(8 * len(SAMPLE)):
        image = bytearray(SAMPLE)
        image[bit // 8] ^= 1 << bit % 8
        values, state = parse(bytes(image))
        assert set(values.items()) <= written
        assert sum(values.get(key) != whole.get(key) for key in {*values, *whole}) <= 1
        assert state != log.NEWER
        assert state != log.SOUND or values == whole


def test_a_cut_append_is_told_from_a_cut_file():
    first, second = entry("a", b"1"), entry("b", b"2")
    appended = log.header(log.HEADER_SIZE + len(first)) + first + second
    at_once = log.header(len(appended)) + first + second
    for missing in range(1, len(second)):
        assert parse(appended[:-missing]) == ({"a": b"1"}, log.TORN)
    for size in range(1, len(at_once)):
        assert parse(at_once[:size])[1] == log.DAMAGED


@given(st.binary(max_size=4096), st.booleans())
def test_arbitrary_bytes_are_no_values(data, headed):
    values, _ = parse(log.header(log.HEADER_SIZE) * headed + data)
    assert not values


BODIES = st.builds(
    lambda key, kept, data: bytes((len(key), len(data), 0, *kept)) + key + data,
    st.sampled_from([b"", b"a", b"b", b"\xc3"]),
    st.sampled_from([b"\0\0", b"\1\0", b"\0\1", b"\xff\xff"]),
    st.binary(max_size=20),
) | st.binary(max_size=9).map(lambda data: bytes([0x80 + len(data)]) + data)


@given(st.lists(BODIES.map(checked) | st.binary(max_size=3)))
def test_arbitrary_entries_leave_a_working_store(entries):
    storage = MemoryStorage(log.header(log.HEADER_SIZE) + b"".join(entries))
    store = Store(storage)
    games = [store.load(key) for key in "ab"]
    assert store.put("new", b"1")
    again = Store(storage)
    assert (again.notice, again.get("new")) == (None, b"1")
    assert [again.load(key) for key in "ab"] == games
