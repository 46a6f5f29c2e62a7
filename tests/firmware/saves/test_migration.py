"""Earlier saves are read where they lie, and get the present version when next written afresh."""

from pathlib import Path

import pytest

from benchmarks.chips import CHIPS, Rp2
from firmware.model.record import Record
from firmware.saves import log
from firmware.saves.packer import Packer
from firmware.saves.parser import parse
from firmware.saves.records import unpack
from firmware.saves.store import Store
from hal.buttons import A
from hal.virtual import MemoryStorage
from tests.firmware.saves.samples.make import extended_record
from tests.player import Player
from tests.records import entry

SAMPLES = Path(__file__).with_name("samples")
RELEASED = ("version-1.bin", "long-games.bin", "orphans.bin")


def sample(name):
    image = (SAMPLES / name).read_bytes().rstrip(log.BLANK)
    assert image[3] == 1
    return image


def contents(storage):
    return parse(storage.read().rstrip(log.BLANK))[0]


@pytest.mark.parametrize("name", RELEASED)
@pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)
def test_starting_and_resting_write_nothing_that_a_cut_could_spoil(model, name):
    chip = model(sample(name))
    store = Store(chip.storage())
    if model is not Rp2:  # There a long log is compacted, as in any version.
        store.rest()
    assert (store.notice, chip.writes) == (None, [])


@pytest.mark.parametrize("name", RELEASED)
def test_a_file_gets_the_present_version_with_every_value(name):
    storage = MemoryStorage(sample(name))
    before = contents(storage)
    assert Store(storage).put("new", b"1")
    assert (storage.read()[3], contents(storage)) == (3, before | {"new": b"1"})


def test_a_cut_while_a_new_kind_of_record_is_appended_loses_only_that():
    chip = Rp2(sample("version-1.bin"))
    before = contents(chip.storage())
    assert Store(chip.storage()).keep("slot:2", extended_record())
    after = before | {"slot:2": Packer().pack(extended_record())}
    assert (chip.erases(), contents(chip.storage())) == (0, after)
    for image in (image for write in chip.writes for image in chip.cuts(write)):
        assert contents(image.storage()) in (before, after)


@pytest.mark.parametrize("model", CHIPS.values(), ids=CHIPS)
def test_a_cut_while_the_header_changes_loses_nothing_and_saving_goes_on(model):
    chip = model(sample("version-1.bin") + b"\1")  # A torn append has it written afresh.
    before = contents(chip.storage())
    store = Store(chip.storage())
    store.put("new", b"1")
    store.rest()
    assert (chip.storage().read()[3], contents(chip.storage())) == (3, before | {"new": b"1"})
    for left in (left for write in chip.writes for left in chip.cuts(write, 40)):
        storage = left.storage()
        assert contents(storage) in (before, before | {"new": b"1"})
        store = Store(storage)
        assert store.trouble is None and store.put("later", b"2")
        store.rest()
        assert contents(storage)["later"] == b"2"


def test_the_sample_of_version_2_holds_every_new_field():
    store = Store(MemoryStorage((SAMPLES / "version-2.bin").read_bytes()))
    record = store.load("slot:2")
    assert (record.mode, record.level, record.options) == ("link", "master", {"size": "15"})
    assert (record.peer, record.skipped, record.moves) == (b"\1\2", 70_000, [7, 300])
    assert record.snapshot.read() == bytes(range(200))


def test_the_extended_record_is_as_documented_and_a_cut_one_is_no_record():
    record = Record("g", options={"b": "2", "a": "1"}, moves=[9])
    value = b"\3\1\0\0g" + b"\1\6\0friend" + b"\2\6\0normal" + b"\3\7\0a=1 b=2" + b"\0\x09"
    assert (Packer().pack(record), unpack(value)) == (value, record)
    assert [unpack(value[:size]) for size in range(len(value) - 1)] == [None] * (len(value) - 1)
    assert unpack(value.replace(b"\3\7", b"\x63\7")) is None


def test_choices_that_version_1_remembered_are_offered():
    storage = MemoryStorage(b"DOT\1\7\0\xfe" + entry("options:four", bytes((1, 2, 1, 0))))
    player = Player(storage=storage)
    player.press(A)
    player.choose("four", "new_game")
    assert (player["mode"], player["level"], player.match.record.side) == ("computer", "hard", 1)


def test_every_long_game_of_the_release_goes_on():
    player = Player(storage=MemoryStorage(sample("long-games.bin")))
    records = [player.shell.store.load(key) for key in sorted(contents(player.storage))]
    assert max(len(record.moves) for record in filter(None, records)) == 381
    player.resume("gomoku")
    assert player.record() in records


def test_the_sample_of_version_3_has_its_check():
    record = Store(MemoryStorage((SAMPLES / "version-3.bin").read_bytes())).load("game:words")
    assert (record.moves, record.check) == ([4, 300, 300], 0xFFFE00)
