import json
import re

import pytest

from dotcade.files import write_game
from dotcade.files.games import replay
from firmware.model.record import Record
from tests import needs

HEADER = "Piskvorky 20x20, 11:11, 0\r\n"
MOVES = "10,10,0\r\n11,12,4500\r\n20,1,7\r\n"
GAME = (HEADER + MOVES + "black.zip\r\nwhite.zip\r\n-1\r\n1,Freestyle1\r\n").encode()


def named(encoding):
    return lambda data: re.sub(rb"(?im)^.*\.(zip|exe)", "Иван, 2".encode(encoding), data)


SPELLINGS = {
    "as it is": lambda data: data,
    "LF": lambda data: data.replace(b"\r\n", b"\n"),
    "CR": lambda data: data.replace(b"\r\n", b"\r"),
    "doubled CR": lambda data: data.replace(b"\r\n", b"\r\r\n"),
    "BOM": lambda data: b"\xef\xbb\xbf" + data,
    "trailing blanks": lambda data: data.replace(b"\r\n", b" \t\r\n") + b"\r\n \r\n",
    "no last line end": lambda data: data.rstrip(),
    "no times": lambda data: re.sub(rb"(?m)^(\d+,\d+),\d+", rb"\1", data),
    "no trailer": lambda data: re.match(rb".*\n(\d+,\d+,\d+\r\n)+", data)[0],
    "spaced": lambda data: data.replace(b",", b", "),
    **{f"names in {code}": named(code) for code in ("utf-8", "cp1251", "shift_jis", "utf-16")},
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_game(read, spelling):
    assert read("a.psq", SPELLINGS[spelling](GAME)) == Record("gomoku", moves=[189, 230, 19])


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_tournament_records(read, spelling):
    lines = needs.reference("data/psq-expected.jsonl").read_text().splitlines()
    assert len(lines) == 30
    for expected in map(json.loads, lines):
        data = (needs.reference("data/psq") / expected["file"]).read_bytes()
        record = read("a.psq", SPELLINGS[spelling](data))
        assert len(record.moves) == expected["moves"]
        assert replay(record).result == {"black": "first", "white": "second"}.get(expected["five"])


@pytest.mark.parametrize(
    "trailer", ["-1", "0", "7\r\n", "5row.exe\n2024\n0\n", "-1\n1,2\n", "1,Freestyle1", "10,1,5"]
)
def test_a_trailer_is_not_mistaken_for_damage(read, trailer):
    assert read("a.psq", HEADER + MOVES + trailer).moves[:3] == [189, 230, 19]


def test_a_smaller_board_is_written_and_read(read, tmp_path):
    record = Record("gomoku", setup=bytes((15, 9)), moves=[0, 134, 16])
    write_game(tmp_path / "a.psq", record)
    data = (tmp_path / "a.psq").read_bytes()
    assert data == b"Piskvorky 15x9, 11:11, 0\r\n1,1,0\r\n15,9,0\r\n2,2,0\r\n-1\r\n"
    assert read("b.psq", data) == record


FIVE = "".join(f"{x},1,0\n{x},2,0\n" for x in range(1, 6))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<html>", "line 1: not a .psq record"),
        (HEADER.encode("utf-16"), "line 1: not a .psq record in UTF-8"),
        (" \n", "line 1: not a .psq record"),
        (HEADER[:14], "line 1: the header is incomplete"),
        (HEADER.replace("20x20", "21x20"), "line 1: the board is 21x20, but each side"),
        (HEADER.replace("20x20", "4x999"), "line 1: the board is 4x999"),
        (HEADER + MOVES + "21,1,0\n", "line 5: 21,1 is off the 20x20 board"),
        (HEADER + "0,3,0\n", "line 2: 0,3 is off"),
        (HEADER + MOVES + "\n10,10,0\n", "line 6: move 4 (10,10) repeats a cell"),
        (HEADER + FIVE, "line 11: move 10 (5,2) comes after the end"),
        (HEADER + MOVES + "1", "line 5: the file is cut short"),
        (HEADER + MOVES + "12,", "line 5: the file is cut short"),
        (HEADER + MOVES + "12,1", "line 5: the file is cut short"),
        (HEADER + MOVES + "12,13,", "line 5: the file is cut short"),
        (HEADER + MOVES + "12,\r\n", "line 5: '12,' is not a move"),
        (HEADER + MOVES + "12,l3,0\n-1\n", "line 5: '12,l3,0' is not a move"),
        (HEADER + MOVES + "l2,13,0\n-1\n", "line 5: 'l2,13,0' is not a move"),
        (HEADER + "10;10;0\n", "line 2: '10;10;0' is not a move"),
        (HEADER + "oops\n" + MOVES, "line 2: 'oops' is not a move"),
        (HEADER + "7\n1,1,0\n", "line 2: '7' is not a move"),
        (HEADER + MOVES + "-1\n" + HEADER + MOVES, "line 6: a second game"),
    ],
)
def test_refusals(refusal, text, cause):
    assert refusal("a.psq", text).startswith(cause)


SIX = "".join(f"{x},1,0\n{2 * x},5,0\n" for x in (1, 2, 3, 5, 6)) + "4,1,0\n"


@pytest.mark.parametrize(
    ("text", "rule", "moves", "result"),
    [
        (SIX, None, 11, "first"),
        (SIX + "9,9,0\n", "standard", 12, None),
        (SIX + "-1\n1,Standard1\n", "standard", 11, None),
        (SIX + "-1\n2,Renju\n", "renju", 10, None),
    ],
)
def test_a_record_opens_under_the_rule_that_it_follows(read, tmp_path, text, rule, moves, result):
    record = read("a.psq", HEADER + text)
    assert (record.options.get("rule"), len(record.moves)) == (rule, moves)
    assert replay(record).result == result
    write_game(tmp_path / "b.psq", record)
    assert read("c.psq", (tmp_path / "b.psq").read_bytes()) == record


def test_other_rules_are_named(refusal):
    cause = refusal("a.psq", HEADER + FIVE + "-1\n0,Caro\n")
    assert "the record may follow other rules ('Caro')" in cause
    assert "forbidden in renju (overline)" in refusal("a.psq", HEADER + SIX + "9,9\n-1\n0,Renju\n")


@pytest.mark.parametrize(("league", "said"), [("Caro", True), ("Fastgame", False)])
def test_a_caro_record_that_reads_as_freestyle_opens_with_a_warning(read, caplog, league, said):
    assert len(read("a.psq", HEADER + f"1,1\n2,2\n-1\n0,{league}\n").moves) == 2
    assert ("of caro, which Dotcade lacks; it opens under freestyle" in caplog.text) == said


def test_a_header_with_a_score(read):
    record = read("a.psq", "Piskvorky 15x15 , 0 - 0\n5,6,0\n6,7,0\n")
    assert (record.moves, replay(record).width, record.options) == ([79, 95], 15, {"size": "15"})
