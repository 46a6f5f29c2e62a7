import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dotcade.errors import UserError
from dotcade.files import LARGEST, read_game, write_game
from dotcade.files.formats import FORMATS, formats_for
from dotcade.files.games import RULES
from dotcade.files.text import FormatError
from firmware.model.record import Record
from tests.records import random_game

GOOD_FILES = [
    (suffix, FORMATS[suffix].dump(random_game(game, moves=12, setup=setup)))
    for game, setup in (("battleship", b""), ("four", bytes(26)), ("gomoku", bytes((9, 9))))
    for suffix in formats_for(Record(game))
]


def test_formats_for():
    assert formats_for(Record("gomoku")) == [".dotcade", ".psq", ".sgf"]
    assert formats_for(Record("four")) == [".dotcade", ".xvo"]
    assert formats_for(Record("battleship")) == formats_for(Record("snake")) == [".dotcade"]


def test_the_extension_has_any_case(tmp_path):
    record = random_game("gomoku")
    write_game(tmp_path / "ИГРА 1.PSQ", record)
    assert read_game(tmp_path / "ИГРА 1.PSQ") == record
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    ("name", "record", "cause"),
    [
        ("a.psq", Record("four"), "end the name in .dotcade or .xvo"),
        ("a.txt", Record("gomoku"), "end the name in .dotcade or .psq"),
        ("a.dotcade", Record("snake", moves=[65535] * 200_000), "too many moves"),
    ],
)
def test_a_refused_write_leaves_the_old_file(tmp_path, name, record, cause):
    (tmp_path / name).write_text("old")
    with pytest.raises(UserError, match=cause):
        write_game(tmp_path / name, record)
    assert (tmp_path / name).read_text() == "old"


def test_what_is_no_file(tmp_path):
    (tmp_path / "folder.psq").mkdir()
    with pytest.raises(UserError, match="not a plain file"):
        read_game(tmp_path / "folder.psq")
    with pytest.raises(UserError, match=r"absent\.psq: cannot be read"):
        read_game(tmp_path / "absent.psq")
    for path in (tmp_path / "folder.psq", tmp_path / "absent" / "a.psq"):
        with pytest.raises(UserError, match="cannot be written"):
            write_game(path, Record("gomoku"))
    assert [path.name for path in tmp_path.iterdir()] == ["folder.psq"]


@pytest.mark.parametrize(("suffix", "data"), GOOD_FILES)
def test_empty_large_and_foreign_files(refusal, suffix, data):
    assert refusal("a" + suffix, b"") == "the file is empty"
    assert "1 MB" in refusal("a" + suffix, data.ljust(LARGEST + 1))
    assert "must end in" in refusal("a.txt", data)
    for other in FORMATS.keys() - {suffix}:
        assert f" {other} " in refusal("a" + other, data)


@pytest.mark.parametrize("filler", [" ", "1", ",", ", 1", "\n", "x\n"])
def test_a_megabyte_of_filler_does_not_stall_the_parsers(refusal, filler):
    padding = filler * ((LARGEST - 100) // len(filler))
    assert refusal("a.psq", f"Piskvorky 20x20, 11:11, 0\nx{padding}x\n1,1,0\n")
    assert refusal("a.dotcade", f"dotcade 1\ngame gomoku\nsize 1{padding}x\nend")


def check_parses_or_refuses(suffix, data):
    try:
        record = FORMATS[suffix].parse(data)
    except FormatError:
        return
    if record.game in RULES:
        position = RULES[record.game](record.setup)
        for move in record.moves:
            assert position.legal(move)
            position.play(move)
    assert FORMATS[suffix].parse(FORMATS[suffix].dump(record)) == record


@given(st.sampled_from(list(FORMATS)), st.binary())
def test_arbitrary_bytes(suffix, data):
    check_parses_or_refuses(suffix, data)


@settings(max_examples=500, deadline=None)
@given(
    st.sampled_from(GOOD_FILES),
    st.integers(0, 500),
    st.integers(0, 4),
    st.binary(max_size=4) | st.text("0129,-x AJ\n²٣", max_size=4).map(str.encode),
)
def test_arbitrary_bytes_in_a_good_file(file, at, removed, added):
    suffix, data = file
    at %= len(data)
    check_parses_or_refuses(suffix, data[:at] + added + data[at + removed :])
