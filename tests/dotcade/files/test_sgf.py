import pytest
from sgfmill import sgf_grammar

from dotcade.files import formats, sgf, write_game
from dotcade.files.games import replay
from firmware.model.record import Record

GAME = "(;FF[4]GM[4]SZ[15]PB[One]PW[Two];B[ff];W[fg];B[gf];W[gg];B[hf];W[hg];B[if];W[ig];B[jf])"
MOVES = [80, 95, 81, 96, 82, 97, 83, 98, 84]
STUDY = (
    "(;GM[4]PB[One]RE[B+R]AB[ff]AW[fg];B[gf]C[a \\] b](;W[gg];B[hf]C[late])(;W[aa]))(;GM[4];B[cc])"
)

SPELLINGS = {
    "as it is": GAME,
    "BOM, CRLF and spaces": "\ufeff " + GAME.replace(";", "\r\n ; ").replace("[", " [") + "\r\n",
    "in a mail": f"Here it is:\n{GAME}\nBye",
    "no size or game": GAME.replace("GM[4]SZ[15]", ""),
    "escapes": GAME.replace("B[gf]", "B[gf]C[\\];W[aa\\] (;\\\\]"),
    "variations": GAME.replace(";W[gg]", "(;W[gg]") + "(;W[aa](;B[bb])(;B[cc])))",
    "opening stones": GAME.replace(";B[ff];W[fg];B[gf]", "AW[fg]AB[ff][gf]"),
    "a rectangle of them": GAME.replace(";B[ff];W[fg];B[gf];W[gg]", ";AB[ff:gf]AW[fg:gg]"),
    "the side to play": GAME.replace(";B[ff];W[fg]", "AB[ff]AW[fg]PL[B]"),
    "a last pass": GAME.replace(")", ";W[])"),
    "further games": GAME + "\n(;GM[4];B[aa])",
    "Latin-1": GAME.replace("One", "René").encode("latin-1"),
    "Shift JIS": GAME.replace("PB[One]", "CA[Shift_JIS]PB[表]").encode("shift_jis"),
    "Big5": GAME.replace("PB[One]", "CA[Big5]PB[功]").encode("big5"),
    "UTF-8 that claims otherwise": GAME.replace("PB[One]", "CA[GBK]PB[中]"),
    "old names of properties": GAME.replace(";B[ff]", ";Black[ff]"),
    "an unknown encoding": GAME.replace("PB", "CA[hex]PB"),
    "a codec that is no encoding": GAME.replace("PB", f"CA[punycode]C[-{'9' * 200_000}]PB"),
    "marked as Go": GAME.replace("GM[4]", "GM[1]KM[0.00]"),
    "marked as Go, with a komi": GAME.replace("GM[4]", "GM[1]KM[6.5]"),
    "not marked, with a komi": GAME.replace("GM[4]", "KM[6.5]"),
    "marked as a fifth game": GAME.replace("GM[4]", "GM[5]"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_game(read, spelling):
    record = read("a.sgf", SPELLINGS[spelling])
    assert (record.moves, record.options, replay(record).result) == (MOVES, {"size": "15"}, "first")


@pytest.mark.parametrize(
    ("named", "rule"),
    [("4", "renju"), ("1", "standard"), ("Renju RIF", "renju"), ("8", None)]
    + [(opening, "renju") for opening in ("RIF", "Yamaguchi", "Soosyrv-8", "Soosõrv", "Taraguchi")]
    + [("Swap2", None), ("verified", None)],
)
def test_the_rule_is_read(read, named, rule):
    assert read("a.sgf", GAME.replace("PB", f"RU[{named}]PB")).options.get("rule") == rule


@pytest.mark.parametrize(
    "facts", ["GM[5]", "GM[1]SZ[15]", "GM[1]SZ[19]RU[basicruleRENJUvcnruleNOVC]"]
)
def test_an_unfinished_game_that_is_plainly_gomoku_opens(read, facts):
    assert len(read("a.sgf", f"(;{facts};B[hh];W[hi])").moves) == 2


def test_opening_stones_are_put_in_an_order_that_renju_allows(read):
    record = read("a.sgf", "(;RU[Renju]AB[ih][jh][hi][hj][hh][kh]AW[aa][ca][ea][ga][ia])")
    assert len(record.moves) == 11


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<html>", "not an .sgf record"),
        (GAME.encode("utf-16"), "not an .sgf record in UTF-8"),
        (GAME[:-1], "the file is cut short"),
        (GAME.replace("PB[One]", "\nPB=One"), "the file is cut short or damaged: '=' on line 2"),
        (GAME[:-3], "the file is cut short"),
        ("(;GM[1];B[aa])", "it holds another game"),
        ("(;GM[1]SZ[19]RU[Japanese];B[pd];W[dp];B[pp];W[dd])", "it holds another game"),
        ("(;GM[1]SZ[15]KM[6.5];B[dd];W[ll])", "it holds another game"),
        ("(;GM[1]SZ[9];B[ba];W[aa];B[ab];W[ee];B[aa])", "it holds another game"),
        ("(;FF[3]SZ[19]KM[6.5];B[pd];W[dp])", "it holds another game: it has Go's komi"),
        ("(;SZ[19]HA[2]AB[pd][dp];W[pp])", "it holds another game: it has Go's komi"),
        ("(;GM[3]SZ[15]RU[Renju])", "it holds another game"),
        ("(;SZ[21])", "the board is 21x21"),
        ("(;SZ[big])", "'big' is not a size"),
        ("(;B[pa])", "pa is off the 15x15 board"),
        ("(;AB[az][bb]AW[zz])", "az is off"),
        ("(;B[h8])", "'h8' is not a point"),
        ("(;B[aa];W[aa])", "move 2 (aa) repeats"),
        ("(;B[aa];B[bb])", "move 2 (B[bb]) is out of turn"),
        ("(;B[aa];W[tt];B[bb])", "move 2 is a pass"),
        ("(;AB[aa]AW[aa])", "aa has an opening stone of each side"),
        ("(;B[aa];AW[bb])", "stones are set or removed"),
        pytest.param("(;AB" + "[aa:tt]" * 100_000 + ")", "there are more", id="many"),
        pytest.param("(;" * 200_000, "the file is cut short", id="deep"),
        (GAME.replace(")", ";W[aa])"), "move 10 (aa) comes after the end"),
    ],
)
def test_refusals(refusal, text, cause):
    assert refusal("a.sgf", text).startswith(cause)


def test_what_is_written(read, tmp_path):
    write_game(tmp_path / "a.sgf", Record("gomoku", moves=MOVES, options={"size": "15"}))
    data = (tmp_path / "a.sgf").read_bytes().replace(b"\n", b"")
    assert data.startswith(b"(;FF[4]GM[4]RE[B+]RU[Freestyle]SZ[15];B[ff];W[fg];")
    record = Record("gomoku", setup=bytes((20, 7)), moves=[139, 0], options={"rule": "renju"})
    assert read("b.sgf", sgf.dump(record)) == record


@pytest.mark.parametrize(
    ("moves", "part"),
    [
        ([80, 95, 81, 96, 82], "RE[B+R]"),
        ([80, 95, 81, 96, 82, 0], "C[late](;W[aa]))"),
        ([80, 95, 81, 1], "(;W[ba])(;W[gg]"),
        ([80, 95], "(;)(;B[gf]"),
        ([80, 3], ";B[ff];W[da])(;AB[ff]"),
    ],
)
def test_saving_over_a_study_makes_the_game_its_main_line_and_loses_nothing(moves, part):
    record = sgf.parse(STUDY.encode())
    record.moves = moves
    data = formats.dump(".sgf", record, STUDY.encode())
    assert sgf.parse(data) == record and len(sgf_grammar.parse_sgf_collection(data)) >= 2
    text = data.decode().replace("\n", "")
    assert all(
        kept in text for kept in (part, "PB[One]", "C[a \\] b]", "C[late]", "W[aa]", "B[cc]")
    )
