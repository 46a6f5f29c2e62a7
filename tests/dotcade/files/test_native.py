from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dotcade.files import native
from firmware.memory.pieces import Bytes
from firmware.model.record import LEVELS, MODES, Record
from tests.records import full_gomoku_board, random_game

SAMPLES = Path(__file__).with_name("samples")
FLEET = bytes((0, 20, 40, 60, 80, 105, 7, 9, 199))
# Files of every released version stay here, so that every later one must open them.
STORED = {
    "gomoku-1": Record("gomoku", "computer", "hard", 1, bytes((15, 12)), [82, 98, 0, 179], True),
    "four-1": Record("four", setup=b"\0\1" + bytes(23) + b"\1", moves=[12, 5]),
    "battleship-1": Record(
        "battleship", "computer", "easy", 0, bytes((*FLEET, 97, *FLEET, 77)), [1, 10, 99]
    ),
    "snake-1": Record("snake", "solo", setup=b"\1\xff", moves=[0, 3, 65535]),
}


def sample(name):
    return (SAMPLES / f"{name}.dotcade").read_text()


@pytest.mark.parametrize("name", STORED)
def test_stored_samples(read, name):
    assert read("a.dotcade", sample(name)) == STORED[name]
    assert native.dump(STORED[name]).decode() == sample(name)


@pytest.mark.parametrize("name", STORED)
def test_a_file_survives_an_editor(read, name):
    text = "# mine\n\n" + sample(name).replace(" ", " \t").replace("\n", "  \r\n\r\n")
    assert read("a.dotcade", text.encode("utf-8-sig")) == STORED[name]


def test_a_typed_file_needs_few_lines_and_no_capitals(read):
    record = read("a.dotcade", "Dotcade 1\nGame Four\nmoves c3, b2\nEND")
    assert record == Record("four", moves=[12, 6])


@pytest.mark.parametrize(
    "record",
    [
        full_gomoku_board(),
        random_game("four", "computer", side=1),
        *(random_game("battleship", mode) for mode in MODES),
        Record("battleship", setup=FLEET[:3] + b"\xff" * 17),
    ],
)
def test_built_in_games_round_trip(record):
    assert native.parse(native.dump(record)) == record


@given(
    st.builds(
        Record,
        st.sampled_from(["snake", "my game", "змейка", "end", "x" * 16]),
        st.sampled_from(MODES),
        st.sampled_from(LEVELS),
        st.integers(0, 1),
        st.binary(),
        st.lists(st.integers(0, 65535)),
        st.booleans(),
    )
)
def test_a_users_game_round_trips(record):
    assert native.parse(native.dump(record)) == record


@pytest.mark.parametrize("name", STORED)
def test_a_cut_at_any_byte_is_refused(refusal, name):
    text = sample(name).rstrip()
    for size in range(len("dotcade 1"), len(text)):
        assert "cut short" in refusal("a.dotcade", text[:size])


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("gomoku-1", "dotcade 1", "dotcade 4", "line 1: written by a newer Dotcade"),
        ("gomoku-1", "dotcade 1", "{}", "line 1: not a .dotcade file"),
        ("gomoku-1", "game gomoku", "", "no line names the game"),
        ("gomoku-1", "gomoku", "g" * 17, "line 2: a game's name has 1 to 16"),
        ("gomoku-1", "computer", "solo", "line 3: mode is computer or friend, not 'solo'"),
        ("gomoku-1", "level hard", "mode friend", "line 4: 'mode' is already given on line 3"),
        ("gomoku-1", "level", "levle", "line 4: unknown key 'levle'"),
        ("gomoku-1", "15x12", "25x12", "line 7: each side of the board is 5 to 20"),
        ("gomoku-1", "15x12", "big", "line 7: 'big' is not a size"),
        ("gomoku-1", "O12", "P12", "line 8: 'P12' is not a cell from A1 to O12"),
        ("gomoku-1", "O12", "\x1b[2J", "line 8: '\\x1b[2J' is not a cell"),
        ("gomoku-1", "O12", "H6", "line 8: move 4 (H6) repeats a cell"),
        ("gomoku-1", "end", "end\nmoves B2", "line 10: there is more after 'end'"),
        ("four-1", ".X...", ".X..", "line 7: a position is five rows"),
        ("four-1", ".X...", "XXXX.", "line 8: move 1 (C3) comes after the end"),
        ("battleship-1", "C1", "B1", "line 7: the ship at 'B1 across' touches another"),
        ("battleship-1", "A6 down", "A6 up", "line 7: 'A6 up' is not a ship"),
        ("battleship-1", "J8 across", "J8 across, F8 down", "line 7: a fleet is up to 10"),
        ("battleship-1", ", H8 across", "", "line 9: move 1 (A2) comes before every ship"),
        ("battleship-1", "first-fleet", "#", "the line 'first-fleet' is missing"),
        ("battleship-1", "computer", "solo", "line 7: unknown key 'second-fleet'"),
        ("snake-1", "65535", "65536", "line 8: '65536' is not a move"),
        ("snake-1", "ff", "f", "line 7: a setup is pairs of hexadecimal digits"),
    ],
)
def test_refusals(refusal, name, old, new, cause):
    assert refusal("a.dotcade", sample(name).replace(old, new)).startswith(cause)


@pytest.mark.parametrize(
    "record",
    [
        Record("gomoku", moves=[224, 0], options={"size": "15", "rule": "renju"}),
        Record("gomoku", "computer", "casual"),
        Record("snake", "solo", "Wild", options={"Walls": "off"}),
    ],
)
def test_options_and_further_levels_need_the_second_version(read, record):
    assert native.dump(record).startswith(b"dotcade 2\n")
    assert read("a.dotcade", native.dump(record)) == record


@pytest.mark.parametrize("held", [b"", bytes(range(256)) * 12])
def test_a_snapshot_is_kept(read, held):
    record = Record("snake", "solo", moves=[1, 2])
    record.snapshot, record.skipped = Bytes(held), 4_000_000_000
    assert read("a.dotcade", native.dump(record)) == record


def test_options_as_people_type_them(read):
    text = "dotcade 2\ngame gomoku\nOptions Rule = Renju, size=20\nend"
    assert read("a.dotcade", text).options == {"rule": "renju"}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("game gomoku\noptions renju", "'renju' is not an option"),
        ("game gomoku\noptions rule=caro", "gomoku has no caro rule"),
        ("game gomoku\noptions level=hard", "unknown option 'level'"),
        ("game four\noptions size=15", "unknown option 'size'"),
        ("game gomoku\noptions size=15\nsize 19x19", "the option size differs"),
        ("game four\nlevel casual", "level is easy or normal or hard"),
        ("game gomoku\nsnapshot AAAA", "gomoku has no snapshot"),
        ("game snake\nsnapshot A?", "the snapshot is not Base64"),
        ("game snake\nskipped 9", "moves are skipped, but"),
    ],
)
def test_bad_options_and_snapshots_are_refused(refusal, lines, cause):
    assert refusal("a.dotcade", f"dotcade 2\n{lines}\nend").startswith(f"line 3: {cause}")
