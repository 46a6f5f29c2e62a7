"""The page reads game files with the desktop's parsers, and must come to the same results."""

import random

import pytest

from dotcade import ROOT
from dotcade.files import formats, move_string, native
from firmware.memory.pieces import Bytes
from firmware.model.record import Record
from hal.buttons import RIGHT, A

SAMPLES = ROOT / "tests" / "dotcade" / "files" / "samples"
PSQ = b"Piskvorky 20x20, 11:11, 0\r\n3,4,70\r\n5,6,900\r\nAnn\r\nBo\r\n-1\r\n"
# The second byte of its Japanese letter is a closing bracket.
SGF = "(;GM[4]CA[Shift_JIS]SZ[15]C[ゾ \\] a\r\nb]AB[aa:ba]AW[cc][dd](;B[hh];W[hi])(;B[ee]))".encode(
    "sjis"
)
BOOK = b"(;GM[1]RU[RIF]GN[One]AB[aa][bb][cd]AW[hh];W[hi];B[gg])(;AB[aa][bb]PL[W])"
# Both Pythons run this: read a file, take a move back, and write it in every way.
OUTCOME = """
from dotcade.files import formats, move_string
from dotcade.files.text import FormatError
def outcome(suffix, data):
    data = bytes.fromhex(data)
    try:
        record = formats.parse(suffix, data) if suffix else move_string.parse(data.decode())
    except FormatError as error:
        return str(error).partition("'")[0]  # They spell a quoted letter beyond ASCII differently.
    except UnicodeError:
        return None
    record.moves = record.moves[:-1]
    written = [list(formats.dump(one, record, data)) for one in formats.formats_for(record)]
    return written + [formats.as_text(record), formats.titles(suffix, data)]
"""


def whole_files():
    records = [native.parse(path.read_bytes()) for path in sorted(SAMPLES.glob("*.dotcade"))]
    records += [Record("four", setup=bytes([1, 2] + [0] * 24)), Record("mine", setup=b"\1\xff")]
    renju = Record("gomoku", moves=[112, 113], options={"size": "15", "rule": "renju"})
    long_match = Record("mine", moves=[7], options={"speed": "3"})
    long_match.snapshot, long_match.skipped = Bytes(bytes(range(99))), 500
    records += [renju, long_match, formats.parse(".sgf", BOOK)]
    yield ".sgf", SGF
    yield ".sgf", BOOK
    yield "", b"1. h8 i9 2. g9 white 3. -- i7 1-0"
    yield "", move_string.spell(renju).encode()
    for record in records:
        for suffix in formats.formats_for(record):
            yield suffix, formats.dump(suffix, record)


def as_users_leave_it(data, rng):
    yield from (data, b"\xef\xbb\xbf" + data, data.replace(b"\n", b"\r\n"), data.upper())
    yield data.decode("latin-1").encode("utf-16")
    yield data + "0\r\n1,Лига\r\n".encode()
    yield data.replace(b"\n", b"\n" + b"1" * 99 + b"\n" + b"7" * 5000, 1)
    for _ in range(12):
        at = rng.randrange(1, len(data))
        yield data[:at]
        yield data[:at] + rng.choice((b"\xe9", b" ", b"7", b"x", b"\n")) + data[at + 1 :]


def test_every_format_gives_the_same_files_or_the_same_refusal(visit):
    visitor, rng, desktop = visit(), random.Random(1), {}
    visitor.run(OUTCOME)
    exec(OUTCOME, desktop)
    for suffix, whole in whole_files():
        files = [data.hex() for data in as_users_leave_it(whole, rng)]
        found = visitor.run(f"result = [outcome({suffix!r}, data) for data in {files!r}]")
        assert isinstance(found[0], list)
        for data, outcome in zip(files, found, strict=True):
            assert outcome == desktop["outcome"](suffix, data), bytes.fromhex(data)


def test_one_of_several_pasted_games_is_chosen(visit):
    visitor = visit()
    page = visitor.page
    page.click("#show-files")
    page.fill("#moves", BOOK.decode())
    page.click("#paste")
    page.select_option("#titles", "2")
    page.click("#open-chosen")
    page.get_by_text("Opened the moves").wait_for()
    assert "".join(visitor.settle()["board"]).count(".") == 223
    assert visitor.download(".sgf") == BOOK


def test_a_dropped_file_never_costs_a_game_unasked(visit):
    visitor = visit()
    visitor.start("gomoku", mode="friend")
    visitor.page.keyboard.press("Enter")
    board = visitor.settle()["board"]
    illegal = native.dump(Record("counter", "solo", moves=[99]))
    assert "move" in visitor.drop("mine.dotcade", illegal)
    assert "a game of snake" in visitor.drop(
        "a.dotcade", (SAMPLES / "snake-1.dotcade").read_bytes()
    )
    assert "ends in .dotcade or" in visitor.drop("photo.jpg", b"\xff\xd8")
    assert "answer the question" in visitor.drop("GAME.PSQ", PSQ)
    assert visitor.answer("no")["board"] == board
    visitor.drop("GAME.PSQ", PSQ)
    assert visitor.answer("yes")["moves"] == 2


@pytest.mark.exhaustive
def test_a_played_game_is_downloaded_with_its_names_and_pasted_back(visit):
    visitor = visit()
    page = visitor.page
    assert visitor.drop("a.psq", PSQ) == "Opened a.psq."
    visitor.key(RIGHT, A)
    board = visitor.settle()["board"]
    assert visitor.download(".psq") == PSQ.replace(b"Ann", b"6,6,0\r\nAnn")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#show-files")
    page.click("#copy")
    page.get_by_text("Copied the moves.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "20x20 c17e15f15"
    visitor.start("four", mode="friend")
    visitor.run("machine.shell.store.drop('game:gomoku')")
    for text, said in (
        ("Дор\0", "is not a game of gomoku"),
        ("20x20 c17e15f15", "Opened the moves"),
    ):
        page.click("#show-files")
        page.fill("#moves", text)
        page.click("#paste")
        page.get_by_text(said).wait_for()
    assert visitor.settle()["board"] == board
