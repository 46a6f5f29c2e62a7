"""Saving a file keeps what it held beside the game."""

import random

import pytest

from dotcade.files import formats, move_string
from dotcade.files.games import replay
from firmware.games.gomoku.rules import RULES
from tests.commands import output_of

PSQ = b"Piskvorky 20x20, 21:11, 1\r\n10,10,1200\r\n11,12,4500\r\n"
NAMES = "Анна\r\nBo Sample\r\n".encode("cp1251")
SGF = "(;GM[4]CA[Shift_JIS]PB[表];B[aa]C[Bold.];W[bb])".encode("sjis")
NATIVE = b"dotcade 1\n# Our final.\ngame gomoku\nmoves A1 B2\nend\n"
FILES = [
    (".sgf", SGF, [b"CA[Shift_JIS]", "PB[表]".encode("sjis"), b"C[Bold.]"]),
    (".dotcade", NATIVE, [b"# Our final."]),
    (".psq", PSQ + NAMES + b"-1\r\n1,Freestyle1\r\n", [b"21:11, 1", NAMES, b",Freestyle1"]),
    (".psq", PSQ + NAMES + b"7\r\n2,Renju\r\n", [NAMES + b"7\r\n"]),
    (".psq", PSQ + NAMES + b"-1\r\n1,2\r\n", [NAMES]),
    (".psq", PSQ + NAMES, [NAMES]),
]


def play_on(record, rng, moves):
    board = replay(record)
    for cell in rng.sample(range(board.width * board.height), moves):
        if board.legal(cell):
            board.play(cell)
            record.moves.append(cell)


@pytest.mark.parametrize(("suffix", "data", "held"), FILES)
def test_whatever_is_played_or_taken_back(suffix, data, held):
    rng = random.Random(1)
    assert formats.dump(suffix, formats.parse(suffix, data), data) == data
    for standing in (0, 1, 2):
        for further in (0, 1, 5):
            record = formats.parse(suffix, data)
            del record.moves[standing:]
            play_on(record, rng, further)
            saved = formats.dump(suffix, record, data)
            assert formats.parse(suffix, saved) == record
            assert all(part in saved for part in held)


def test_the_times_of_the_moves_that_stand():
    record = formats.parse(".psq", PSQ)
    record.moves[1:] = [0, 1]
    assert b"\n10,10,1200\r\n1,1,0\r\n2,1,0\r\n-1\r\n" in formats.dump(".psq", record, PSQ)


@pytest.mark.parametrize(("suffix", "data", "_"), FILES)
def test_a_game_on_another_board_or_from_another_format_is_still_itself(suffix, data, _):
    record = move_string.parse("19x19 standard a19b18c3")
    for opened_from in (data, SGF, PSQ):
        assert formats.parse(suffix, formats.dump(suffix, record, opened_from)) == record


def test_a_script_keeps_them_and_a_new_game_does_not_inherit_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.sgf").write_bytes(SGF)
    script = "load a.sgf\ngoto 5 5\npress a\nsave a.sgf\nstart gomoku\nsave b.sgf"
    (tmp_path / "script").write_text(script)
    output_of("run", "script")
    saved = (tmp_path / "a.sgf").read_bytes()
    assert b"C[Bold.]" in saved and formats.parse(".sgf", saved).moves == [0, 16, 80]
    assert b"Bold" not in (tmp_path / "b.sgf").read_bytes()


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", ["15x15", "20x20", "7x5"])
def test_a_move_string_pastes_back_as_the_same_game(size, rule):
    rng = random.Random(2)
    for moves in (0, 1, 35):
        record = move_string.parse(f"{size} {rule}")
        play_on(record, rng, moves)
        assert move_string.parse(move_string.spell(record)) == record
