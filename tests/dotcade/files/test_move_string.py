import pytest

from dotcade.files import move_string
from dotcade.files.text import FormatError
from firmware.model.record import Record


@pytest.mark.parametrize(
    "text", ["a15o1h8", " A15 O1,H8\r\n", "\ufeffa15, o1; h8", "15x15 a15o1h8"]
)
def test_row_one_is_at_the_bottom(text):
    record = move_string.parse(text)
    assert (record.moves, record.options) == ([0, 224, 112], {"size": "15"})
    assert move_string.spell(record) == "a15o1h8"


@pytest.mark.parametrize(
    "text",
    [
        "1. h8 i9 2. g9 i7 3. i8 g8",
        "1.h8 i9\r\n2.g9 i7\r\n3.i8 g8 1/2-1/2\r\n",
        "1) h8 2) i9 3) g9 4) i7 5) i8 6) g8",
        '[Event "?"]\n[Black "Ann"]\n\n1. h8 i9 2. g9 white 3. -- i7 4. i8 g8 0-1',
    ],
)
def test_a_numbered_list_is_the_same_game(text):
    assert move_string.parse(text) == move_string.parse("h8i9g9i7i8g8")


@pytest.mark.parametrize(
    ("record", "text"),
    [
        (Record("gomoku"), "20x20"),
        (Record("gomoku", moves=[0, 399], options={"rule": "renju"}), "20x20 renju a20t1"),
        (
            Record("gomoku", setup=b"\17\17", options={"size": "15", "rule": "renju"}, moves=[0]),
            "renju a15",
        ),
        (Record("gomoku", setup=bytes((7, 5)), moves=[6]), "7x5 g5"),
    ],
)
def test_another_board_or_rule_is_named(record, text):
    assert move_string.spell(record) == text
    assert move_string.parse(text) == record


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a game"),
        (",", "not a game"),
        ("Dear Sir", "not a game"),
        pytest.param("h8" * 10_000, "not a game", id="long"),
        ("3. h8 i9", "has move 3 where 1 is due"),
        ("1. h8 i9 3. i8 g8", "has move 3 where 2 is due"),
        ("1. h8 i9 2. g9 i7\n\n1. a1 b2", "has move 1 where 3 is due"),
        ("1. h8 -- 2. i9", "has a pass"),
        ("1. h8 1-0 2. i9", "not a game"),
        ("h8h8", r"move 2 \(h8\) repeats"),
        ("h16", "h16 is off the 15x15 board"),
        ("h0", "h0 is off"),
        ("30x30 h8", "5 to 20"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(FormatError, match=cause):
        move_string.parse(text)
