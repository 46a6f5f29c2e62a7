"""Gomoku that starts from a position, and files that hold several games."""

import random

import pytest

from benchmarks.thinking import decide
from boards.profile import load_profile
from dotcade.errors import UserError
from dotcade.files import formats, read_game, sgf, titles_in, write_game
from dotcade.files.games import replay
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.rules import Gomoku
from firmware.games.rows import O, X
from firmware.model.rng import Rng
from hal.virtual import MemoryStorage
from simulator.headless import headless
from tests.commands import dotcade

# In the file's order, the last black stone is forbidden.
CROSS = "(;GM[4]SZ[15]RU[Renju]AB[dd][fd][ec][ee][ed]AW[kk][mk][km][mm]PL[W])"
UNEVEN = "(;GM[4]SZ[15]RU[Renju]AB[fg][gg][hg][hi]AW[eg][jj]PL[B])"
WHITE_WINS = "(;SZ[15]AB[aa]AW[fh:ih]PL[W])"
BOOK = "(;GN[Easy]C[one];B[aa])(;PB[Ann]PW[Bo]AB[aa][bb]PL[W])(;B[zz])"


@pytest.mark.parametrize(
    ("text", "black", "white", "turn"),
    [
        (CROSS, 5, 4, 1),
        (UNEVEN, 4, 2, 0),
        (UNEVEN.replace("PL[B]", ""), 4, 2, 0),
        (UNEVEN.replace("PL[B]", "PL[2]"), 4, 2, 1),
        (UNEVEN.replace("PL[B]", "PL[White]"), 4, 2, 1),
        (UNEVEN.replace("PL[B]", ";W[aa];B[bb]"), 5, 3, 1),
        ("(;AB[aa]AW[bb]PL[W])", 1, 1, 1),
        ("(;AB[aa][aa][bb]PL[B])", 2, 0, 0),
        ("(;SZ[20];W[tt])", 0, 1, 0),
    ],
)
def test_a_problem_keeps_its_stones_and_its_turn(read, text, black, white, turn):
    record = read("a.sgf", text)
    board = replay(record)
    assert (board.cells.count(X), board.cells.count(O), board.turn) == (black, white, turn)
    assert read("b.dotcade", formats.dump(".dotcade", record)) == record
    copied = formats.as_text(record).encode()
    pasted = replay(formats.parse(formats.suffix_of(copied), copied))
    assert (pasted.cells, pasted.turn) == (board.cells, turn)


def test_any_stones_come_back_from_each_format():
    chance = random.Random(1)
    for _ in range(60):
        width, height, turn = chance.randint(5, 20), chance.randint(5, 20), chance.randrange(2)
        cells = bytes(chance.choices((0, X, O), (8, chance.random(), 1), k=width * height))
        stones = "".join(
            f";A{' BW'[stone]}[{chr(97 + cell % width)}{chr(97 + cell // width)}]"
            for cell, stone in enumerate(cells)
            if stone
        )
        record = sgf.parse(f"(;SZ[{width}:{height}]RU[RIF]PL[{'BW'[turn]}]{stones})".encode())
        for suffix in (".dotcade", ".sgf"):
            board = replay(formats.parse(suffix, formats.dump(suffix, record)))
            assert (board.cells, board.turn) == (cells, turn)


def test_a_position_is_spelled_by_its_cells(read):
    text = formats.dump(".dotcade", read("a.sgf", UNEVEN)).decode()
    assert text.startswith("dotcade 3\n")
    assert "size 15x15\nposition X F7 G7 H7 H9, O E7 J10, X to move\n" in text


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("position X A1, O to move", "the line 'size' is missing"),
        ("size 9x9\nposition X A1", "line 4: a position is such as"),
        ("size 9x9\nposition A1, O to move", "line 4: a position is such as"),
        ("size 9x9\nposition X J1, O to move", "line 4: a stone is off the board"),
        ("size 9x9\nposition X A1, O A1, O to move", "line 4: a stone is off the board, or on"),
        ("size 9x9\nposition X A1, O to move\nmoves A1", "line 5: move 1 (A1) repeats"),
    ],
)
def test_a_bad_position_is_refused(refusal, lines, cause):
    assert refusal("a.dotcade", f"dotcade 3\ngame gomoku\n{lines}\nend").startswith(cause)


@pytest.mark.parametrize("position", [b"\2", b"\0\1", b"\0\11\0", b"\0\0\22", b"\0\1\2\1\3"])
def test_the_rules_refuse_a_damaged_setup(position):
    with pytest.raises(ValueError, match=r"position|stone"):
        Gomoku(b"\11\11" + position)


def test_a_psq_file_cannot_hold_one(read, tmp_path):
    with pytest.raises(UserError, match=r"set position, end the name in \.dotcade or \.sgf"):
        write_game(tmp_path / "a.psq", read("a.sgf", UNEVEN))


@pytest.mark.parametrize("moves", [[], [0], [0, 16, 17], [5]])
def test_saving_over_a_problem_keeps_its_solution_and_its_turn(moves):
    study = UNEVEN.replace("PL[B]", "C[Find it];W[aa];B[bb]C[late]").encode()
    record = sgf.parse(study)
    record.moves = moves
    data = formats.dump(".sgf", record, study)
    assert sgf.parse(data) == record and b"C[late]" in data and len(sgf.titles(data)) == 1


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_opponent_moves_for_either_side(read, level):
    board = replay(read("a.sgf", WHITE_WINS))
    board.play(decide(GomokuOpponent(Rng(0)), board, level))
    assert (board.result, board.score()) == ("second", 1)
    empty = replay(read("a.sgf", "(;PL[W])"))
    empty.play(decide(GomokuOpponent(Rng(0)), empty, level))
    assert empty.cells.count(O) == 1


def test_the_console_resumes_one_and_undoes_no_further_than_its_start(read):
    record, storage = read("a.sgf", CROSS), MemoryStorage()
    record.mode, record.side, record.moves = "computer", 1, [0, 1]
    first = headless(load_profile("pico-hub75"), 0, storage=storage)
    first.open(record)
    first.settle()
    first.shell.close()
    second = headless(load_profile("pico-hub75"), 0, storage=storage)
    second.resume("gomoku")
    assert second.state()["board"] == first.state()["board"]
    session = second.shell.arcade.current()
    sum(session.rewind(session.match.undo_point()))
    assert session.match.undo_point() is None
    assert (session.match.rules.free, session.match.rules.turn) == (225 - 9, 1)


def test_each_game_of_a_file_opens_whatever_the_others_hold(tmp_path, caplog):
    (path := tmp_path / "book.sgf").write_text(BOOK)
    assert titles_in(path) == ["1: Easy", "2: Ann - Bo", "3"]
    assert replay(read_game(path, 2)).turn == 1 and not caplog.text
    assert read_game(path).moves == [0] and "holds 3 games" in caplog.text
    for number, cause in (3, "zz is off"), (4, "no game 4: its last is game 3"):
        with pytest.raises(UserError, match=cause):
            read_game(path, number)


def test_a_script_and_print_take_a_number(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "book 1.sgf").write_text(BOOK)
    (tmp_path / "s.txt").write_text("load book 1.sgf 2\npress a\nsettle\nsave book 1.sgf\n")
    assert dotcade("run", "s.txt").status == 0
    assert (read_game(path, 1).moves, read_game(path, 2).moves) == ([0], [112])
    assert len(titles_in(path)) == 3
    assert dotcade("print", str(path), "--number", "2", "-o", "a.png").status == 0
    assert dotcade("print", str(path), "--number", "4", "-o", "a.png").status != 0
