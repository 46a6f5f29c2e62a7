import pytest

from dotcade.files import write_game
from dotcade.files.games import replay
from firmware.model.record import Record


def by_columns(*rows):
    return bytes(".XO".index(row[x]) for x in range(5) for row in rows)


CELLS = by_columns(".X...", ".....", ".....", "O....", ".....")


@pytest.mark.parametrize(
    ("flag", "turn"),
    [(b"\1", 0), (b"\0", 1), (b"\1\0\0\0", 0), (b"\0\0\0\1", 0), (b"\xff" * 4, 0), (bytes(4), 1)],
)
def test_cells_are_by_columns_and_the_flag_has_either_width(read, flag, turn):
    position = replay(read("a.xvo", CELLS + flag))
    assert {cell: stone for cell, stone in enumerate(position.cells) if stone} == {1: 1, 15: 2}
    assert position.turn == turn


def test_the_last_position_is_written_with_a_wide_flag(tmp_path):
    write_game(tmp_path / "a.xvo", Record("four", moves=[1, 15]))
    assert (tmp_path / "a.xvo").read_bytes() == CELLS + b"\1\0\0\0"


@pytest.mark.parametrize(
    ("top", "second", "result"),
    [("XXXX.", "OOO..", "first"), ("XXX.X", "OOOO.", "second"), ("XXXX.", "OOOO.", "draw")],
)
def test_a_position_with_lines_opens_finished(read, top, second, result):
    data = by_columns(top, second, ".....", ".....", ".....") + b"\1"
    assert replay(read("a.xvo", data)).result == result


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CELLS[:9], "cut short"),
        (CELLS, "cut short"),
        (CELLS + b"\1\0", "cut short"),
        (CELLS + bytes(5), "not an .xvo file: it has 30 bytes"),
        (b"\0\3" + bytes(24), "byte 1 is 3"),
    ],
)
def test_refusals(refusal, data, cause):
    assert cause in refusal("a.xvo", data)
