import shutil
from pathlib import Path

import pytest

from dotcade.link import connect
from firmware.saves import log
from firmware.saves.parser import parse
from tests.commands import dotcade, output_of, refusal
from tests.processes import stand_in
from tests.records import entry

ORPHANS = Path(__file__).parents[1] / "firmware" / "saves" / "samples" / "orphans.bin"
VALUES = parse(ORPHANS.read_bytes().rstrip(log.BLANK))[0]
KEY = max(VALUES, key=lambda key: len(VALUES[key]))


@pytest.fixture
def data(tmp_path):
    shutil.copy(ORPHANS, tmp_path / "saves.bin")
    return tmp_path


def test_each_key_is_listed_with_its_size_and_nothing_is_written(data):
    *lines, total = output_of("saves", "--data", data).splitlines()
    sizes = {line.split()[0]: int(line.split()[1]) for line in lines}
    assert sizes == {key: 8 + len(key) + len(value) for key, value in VALUES.items()}
    assert total.startswith(f"{7 + sum(sizes.values())} of 3968 bytes")
    assert (data / "saves.bin").read_bytes() == ORPHANS.read_bytes()


def test_deleting_takes_that_key_alone(data):
    assert f"Deleted {KEY}" in output_of("saves", "--data", data, "--delete", KEY)
    left = {key: value for key, value in VALUES.items() if key != KEY}
    assert parse((data / "saves.bin").read_bytes()) == (left, log.SOUND)


def test_with_one_unknown_key_nothing_is_deleted(data):
    assert KEY in refusal("saves", "--data", data, "--delete", KEY, "--delete", KEY + "x")
    assert (data / "saves.bin").read_bytes() == ORPHANS.read_bytes()


def test_newer_saves_are_left_alone(data):
    (data / "saves.bin").write_bytes(b"DOT\x09..\xf6")
    assert "newer" in refusal("saves", "--data", data, "--delete", KEY)
    assert (data / "saves.bin").read_bytes() == b"DOT\x09..\xf6"


def test_damage_is_told_and_the_rest_is_listed(data):
    (data / "saves.bin").write_bytes(log.header(7) + b"noise" + entry("a\x1b[2J", b"1"))
    status, out, err = dotcade("saves", "--data", data)
    assert (status, "damaged" in err, out.split()[0]) == (0, True, r"'a\x1b[2J'")


def test_an_empty_folder_and_a_missing_one(tmp_path):
    assert output_of("saves", "--data", tmp_path).startswith("0 of 3968")
    assert "does not exist" in refusal("saves", "--data", tmp_path / "typo")
    assert "not both" in refusal("saves", "--data", tmp_path, "--port", "COM1")


def test_on_a_board(data):
    with stand_in() as process:
        with connect(process.url) as board:
            board.restore(ORPHANS.read_bytes())
        assert output_of("saves", "--port", process.url) == output_of("saves", "--data", data)
        output_of("saves", "--port", process.url, "--delete", KEY)
        with connect(process.url) as board:
            assert set(parse(board.saves())[0]) == set(VALUES) - {KEY}
