"""The page reads game files with the desktop's parsers, and must come to the same results."""

import random

from dotcade import ROOT
from dotcade.files import formats, move_string, native
from firmware.memory.pieces import Bytes
from firmware.model.record import Record

SAMPLES = ROOT / "tests" / "dotcade" / "files" / "samples"
# The second byte of its Japanese letter is a closing bracket.
SGF = "(;GM[4]CA[Shift_JIS]SZ[15]C[ゾ \\] a\r\nb]AB[aa:ba]AW[cc][dd](;B[hh];W[hi])(;B[ee]))".encode(
    "sjis"
)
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
    written = [list(formats.dump(one, record, data)) for one in formats.formats_for(record.game)]
    return written + [record.game == "gomoku" and move_string.spell(record)]
"""


def whole_files():
    records = [native.parse(path.read_bytes()) for path in sorted(SAMPLES.glob("*.dotcade"))]
    records += [Record("four", setup=bytes([1, 2] + [0] * 24)), Record("mine", setup=b"\1\xff")]
    renju = Record("gomoku", moves=[112, 113], options={"size": "15", "rule": "renju"})
    long_match = Record("mine", moves=[7], options={"speed": "3"})
    long_match.snapshot, long_match.skipped = Bytes(bytes(range(99))), 500
    records += [renju, long_match]
    yield ".sgf", SGF
    yield "", move_string.spell(renju).encode()
    for record in records:
        for suffix in formats.formats_for(record.game):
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
    visitor.agrees, psq = False, b"Piskvorky 20x20, 11:11, 0\n3,4,0\n5,6,0\n"
    assert visitor.drop("GAME.PSQ", psq) == "Nothing was changed."
    assert visitor.questions == ["Replace your unfinished game of gomoku?"]
    assert visitor.settle()["board"] == board
    visitor.agrees = True
    assert visitor.drop("GAME.PSQ", psq) == "Opened GAME.PSQ."
    assert visitor.settle()["moves"] == 2
