import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.chips import NVM, Esp32, Rp2, Samd51
from firmware.memory.in_place import InPlace
from firmware.model.record import LEVELS, Record
from firmware.saves import log
from firmware.saves.store import CAPACITY, RESERVE, Store
from hal.drivers.file_storage import FileStorage
from hal.storage import SIZE
from hal.virtual import MemoryStorage
from simulator.lines import LineCounter
from tests.records import entry, full_gomoku_board

MEDIA = {
    "file": MemoryStorage,
    "RP2": lambda data=b"": Rp2(data).storage(),
    "SAMD51": lambda data=b"": Samd51(data).storage(),
    "ESP32": lambda data=b"": Esp32(data).storage(),
}
every_medium = pytest.mark.parametrize("medium", MEDIA.values(), ids=MEDIA)


def play(store, moves):
    record = Record("gomoku")
    for move in range(moves):
        record.moves.append(move % 200)
        assert store.keep("game:gomoku", record)
    return record


def fail(*args):
    raise OSError


@every_medium
@settings(max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["put", "extend", "shorten", "drop", "rest", "restart"]),
            st.sampled_from("abc"),
            st.sampled_from([b"\0", b"\xff", b"x"]),
            st.sampled_from([0, 1, 2, 126, 127, 1500]),
        ),
        max_size=40,
    )
)
def test_the_store_is_a_dictionary_that_lasts(medium, steps):
    storage = medium()
    store, expected = Store(storage), {}
    for step, key, byte, size in [*steps, ("restart", "", b"", 0)]:
        old = expected.get(key, b"")
        values = {"put": byte * size, "extend": old + byte * size, "shorten": old[:size]}
        if step in values:
            wanted = expected | {key: values[step]}
            fits = 7 + sum(9 + len(value) for value in wanted.values()) <= CAPACITY
            assert store.put(key, values[step]) == fits
            expected = wanted if fits else expected
        elif step == "drop":
            store.drop(key)
            expected.pop(key, None)
        else:
            store.rest()
        if step == "restart":
            store = Store(storage)
            assert store.notice is None
        assert [store.get(key) for key in "abc"] == [expected.get(key) for key in "abc"]


@every_medium
def test_the_longest_games_fit_with_every_score(medium):
    storage = medium()
    store = Store(storage)
    games = {key: full_gomoku_board() for key in ("game:gomoku", "slot:1", "slot:2", "slot:3")}
    games["game:four"] = Record("four", setup=bytes(26), moves=list(range(25)))
    games["game:battleship"] = Record("battleship", setup=bytes(20), moves=list(range(100)) * 2)
    assert store.put("settings", bytes(16))
    for game in ("battleship", "four", "gomoku"):
        assert store.put(f"options:{game}", bytes(4))
        for kind in ("solo:", "friend:", *(f"computer:{level}" for level in LEVELS)):
            assert store.put(f"score:{game}:{kind}", bytes(8))
    assert all(store.keep(key, record) for key, record in games.items())
    store.rest()
    assert {key: Store(storage).load(key) for key in games} == games


@every_medium
def test_no_room_is_told_once_and_loses_nothing(medium):
    storage = medium()
    store = Store(storage)
    assert store.put("a", bytes(3900)) and store.put("b", b"old")
    assert not store.put("b", bytes(100))
    assert store.notice == "saves_full"
    store.notice = None
    assert store.put("c", b"") and not store.put("b", bytes(101))
    store.rest()
    assert store.notice is None
    assert [Store(storage).get(key) for key in "abc"] == [bytes(3900), b"old", b""]


@every_medium
def test_newer_data_is_never_written_to(medium):
    storage = medium(b"DOT\4..\xfb of a later release")
    before = storage.read()
    store = Store(storage)
    assert store.notice == "saves_newer"
    store.notice = None
    record = play(store, 3)
    store.drop("a")
    store.rest()
    assert (store.notice, store.trouble) == (None, "saves_newer")
    assert (storage.read(), store.load("game:gomoku")) == (before, record)


def test_data_that_a_newer_window_writes_later_is_left_too():
    storage = MemoryStorage()
    store = Store(storage)
    store.put("a", b"1")
    storage.replace([b"DOT\4..\xfb"])
    store.put("b", b"2")
    assert (store.notice, storage.read()) == ("saves_newer", b"DOT\4..\xfb")
    assert (store.get("a"), store.get("b")) == (b"1", b"2")


@every_medium
def test_damage_is_told_and_mended(medium):
    storage = medium(log.header(7) + entry("a", b"1")[:-1] + b"!" + entry("b", b"2"))
    store = Store(storage)
    assert (store.notice, store.get("a"), store.get("b")) == ("saves_damaged", None, b"2")
    store.rest()
    assert (Store(storage).notice, Store(storage).get("b")) == (None, b"2")


@every_medium
def test_what_could_not_be_read_is_not_overwritten(medium):
    storage = medium(log.header(7) + entry("a", b"1") + entry("c", b"3"))
    storage.read = fail
    store = Store(storage)
    store.put("b", b"2")
    store.drop("c")
    store.rest()
    assert store.notice == "saves_failed"
    del storage.read
    store.rest()
    assert [Store(storage).get(key) for key in "abc"] == [b"1", b"2", None]
    assert store.trouble is None


@every_medium
def test_failed_writes_are_told_once_and_made_up_for(medium):
    storage = medium()
    store = Store(storage)
    store.put("a", b"1")
    store.rest()
    storage.append = storage.replace = fail
    notices = []
    for size in range(3):
        assert store.put("b", bytes(size))
        store.rest()
        notices.append(store.notice)
        store.notice = None
    assert notices == ["saves_failed", None, None]
    del storage.append, storage.replace
    store.rest()
    assert [Store(storage).get(key) for key in "ab"] == [b"1", bytes(2)]


@pytest.mark.parametrize("chip", [Samd51, Esp32])
def test_erasing_chips_are_written_only_in_time_and_only_with_news(chip):
    chip = chip()
    store = Store(chip.storage())
    store.rest()
    record = play(store, 50)
    assert not chip.writes
    store.rest()
    store = Store(chip.storage())
    store.keep("game:gomoku", record)
    store.rest()
    store.pass_time(60_000)
    assert len(chip.writes) == 1


def test_rp2_appends_a_move_in_five_bytes_and_compacts_at_rest():
    chip = Rp2()
    store = Store(chip.storage())
    play(store, 500)
    used = len(chip.content.rstrip(b"\xff"))
    assert used == len(chip.writes[1].after.rstrip(b"\xff")) + 499 * 5 < SIZE - RESERVE
    store.rest()
    record = play(store, 150)
    assert chip.erases() == 0
    store.rest()
    store.rest()
    assert chip.wear()[NVM] == 1
    assert Store(chip.storage()).load("game:gomoku") == record


def test_rp2_compacts_in_play_rather_than_lose_a_move():
    chip = Rp2()
    record = play(Store(chip.storage()), 1000)
    assert chip.wear()[NVM] == 1
    assert Store(chip.storage()).load("game:gomoku") == record


def test_a_nearly_full_rp2_does_not_erase_at_every_rest():
    chip = Rp2()
    store = Store(chip.storage())
    store.put("slots", b"x" * 3900)
    for moves in range(20):
        store.keep("game", Record("four", moves=list(range(moves))))
        store.rest()
    assert chip.erases() == 0


def test_rp2_takes_a_backup_that_is_padded_with_zeros():
    chip = Rp2((log.header(7) + entry("a", b"1")).ljust(SIZE, b"\0"))
    store = Store(chip.storage())
    store.put("b", b"2")
    assert store.notice is None
    assert [Store(chip.storage()).get(key) for key in "ab"] == [b"1", b"2"]


@every_medium
def test_one_more_move_is_cheap(medium):
    store = Store(medium())
    for number in range(13):
        store.put(f"score:{number}", bytes(8))
    record = full_gomoku_board()
    last = record.moves.pop()
    store.keep("game:gomoku", record)
    record.moves.append(last)
    with LineCounter() as lines:
        store.keep("game:gomoku", record)
    assert 0 < lines.count < (600 if medium is MemoryStorage else 350)  # A file is written whole.


@pytest.mark.parametrize("model", [Rp2, Samd51])
def test_values_stay_in_flash_and_a_failed_write_loses_none(model):
    long = bytes(range(200)) * 3
    chip = model(log.header(7) + entry("a", long) + b"\1")
    storage = chip.storage()
    store = Store(storage)
    store.put("b", b"2")
    store.rest()
    assert all(isinstance(value, InPlace) for value in store.values.values())
    for each in (store, Store(chip.storage())):
        assert (each.get("a"), each.get("b")) == (long, b"2")

    storage.append = storage.replace = fail
    store.put("c", b"3")
    store.rest()
    assert (store.trouble, store.get("a"), store.get("c")) == ("saves_failed", long, b"3")


@pytest.mark.parametrize("model", [Rp2, Samd51])
def test_writing_afresh_reads_no_value_that_lies_in_flash_into_the_heap(model):
    long = bytes(range(200)) * 3
    chip = model()
    store = Store(chip.storage())
    store.put("a", long)
    store.rest()
    store = Store(chip.storage())
    store.put("b", store.values["a"])
    assert max(map(len, store.image())) <= 128
    store.drop("a")
    store.rest()
    assert Store(chip.storage()).get("b") == long


def test_no_other_window_writes_between_a_look_and_a_change(tmp_path):
    store, other = Store(FileStorage(tmp_path)), Store(FileStorage(tmp_path))
    other.put("a", b"1")
    with store.lock:
        store.refresh()
        assert store.get("a") == b"1"
        store.put("b", b"2")
        other.put("a", b"3")
        assert other.trouble == "saves_failed"
    other.rest()
    store.refresh()
    assert (store.get("a"), store.get("b")) == (b"3", b"2")
