import json

import pytest
from PIL import Image

from dotcade.files import read_game, write_game
from dotcade.files.sgf_syntax import read_trees
from dotcade.printing.page import BOTTOM, Page
from dotcade.printing.review import draw_review
from firmware.games import rows_review
from firmware.games.rows_review import MISTAKE, Finding, Review
from firmware.model.record import Record
from tests.commands import output_of, refusal
from tests.records import full_gomoku_board, random_game

FOUR = Record("four", moves=[12, 0, 13, 1, 6, 2, 11, 20, 14])
# White is to move against an open three. Both overlook it, and white does so again.
PROBLEM = b"(;GM[4]SZ[15]CA[cp1251]PB[\xc0\xed\xff]AB[fh][gh][hh]AW[ff];W[aa];B[oa];W[ao])"


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(rows_review, "_DEEP_LINES", 200_000)


def lines_of(tree, before=()):
    moves = [
        *before,
        *(node[key][0].decode() for node in tree.sequence for key in "BW" if key in node),
    ]
    return [line for child in tree.children for line in lines_of(child, moves)] or [moves]


def test_json_has_a_line_for_each_finding(tmp_path):
    write_game(tmp_path / "a.dotcade", FOUR)
    found = [
        json.loads(line)
        for line in output_of("review", tmp_path / "a.dotcade", "--json").splitlines()
    ]
    assert [(one["move"], one["kind"]) for one in found] == [
        (2, "mistake"),
        (7, "missed win"),
        (8, "missed win"),
        (8, "losing move"),
    ]
    assert found[2] == {"move": 8, "kind": "missed win", "better": [3, 0]}
    said = output_of("review", tmp_path / "a.dotcade")
    assert "8. O A5, missed win. O could have won by force with D1.\n" in said


def test_an_sgf_has_the_same_game_with_comments_and_variations(tmp_path):
    (tmp_path / "a.sgf").write_bytes(PROBLEM)
    output_of("review", tmp_path / "a.sgf", "-o", tmp_path / "b.sgf")
    assert read_game(tmp_path / "b.sgf") == read_game(tmp_path / "a.sgf")
    written = (tmp_path / "b.sgf").read_bytes()
    assert b"PB[\xc0\xed\xff]" in written
    assert b"C[Missed win. X could have won by force with A.]" in written
    game, *others = lines_of(read_trees(written)[0])
    assert game == ["aa", "oa", "ao"]
    # The refutation of the last move, its better move, the missed win, and the first's better move.
    assert sorted(map(len, others)) == [1, 3, 4, 6]


def test_a_problems_stones_are_not_judged_as_moves(tmp_path):
    """Played in turn, black's fourth would pass over an open four."""
    stones = b"AB[fh][gh][hh][aa][cm]AW[ff][oo][mo][ih][ao]"
    (tmp_path / "a.sgf").write_bytes(b"(;B[aa])(;SZ[15]" + stones + b";B[eh];W[oa];B[ob])")
    said = output_of("review", tmp_path / "a.sgf", "--number", "2", "-o", tmp_path / "b.sgf")
    assert said.splitlines()[-1].startswith("3. X O2, missed win.")
    root = read_trees((tmp_path / "b.sgf").read_bytes())[0].sequence[0]
    assert (len(root["AB"]), len(root["AW"])) == (5, 5)


def test_a_page_has_a_graph_and_the_findings(tmp_path):
    write_game(tmp_path / "a.dotcade", FOUR)
    for name in ("a.png", "a.pdf"):
        output_of("review", tmp_path / "a.dotcade", "-o", tmp_path / name)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    with Image.open(tmp_path / "a.png") as page:
        assert page.size == (1654, 2339)


def test_the_longest_review_stays_on_its_page(monkeypatch):
    drawn = []
    monkeypatch.setattr(Page, "text", lambda _, x, y, text, *a, **k: drawn.append((y, text)))
    record = full_gomoku_board()
    review = Review(record)
    review.findings = [Finding(at, MISTAKE, 0, False) for at in range(400)]
    draw_review(record, review)
    assert max(drawn)[0] <= BOTTOM
    assert max(drawn)[1].startswith("There are more")


def test_a_game_with_no_moves_has_no_findings(tmp_path):
    write_game(tmp_path / "a.psq", Record("gomoku"))
    assert output_of("review", tmp_path / "a.psq", "--json", "-o", tmp_path / "a.sgf") == ""
    assert output_of("review", tmp_path / "a.sgf", "-o", tmp_path / "a.png").startswith("No mist")


def test_what_cannot_be_reviewed_or_written_is_refused_at_once(tmp_path):
    game, four, sea = tmp_path / "a.sgf", tmp_path / "four.dotcade", tmp_path / "sea.dotcade"
    game.write_bytes(PROBLEM)
    write_game(four, FOUR)
    write_game(sea, random_game("battleship"))
    assert "give a game of gomoku or four-in-a-row" in refusal("review", sea)
    assert "end the name in .sgf or .pdf or .png" in refusal("review", game, "-o", "a.txt")
    assert "end the name in .pdf or .png" in refusal("review", four, "-o", game)
    assert "the game's own file" in refusal("review", game, "-o", game)
    assert "there is no folder" in refusal("review", game, "-o", tmp_path / "none" / "a.pdf")
    assert game.read_bytes() == PROBLEM
