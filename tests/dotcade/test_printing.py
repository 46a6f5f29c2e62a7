import pytest
from PIL import Image, PdfParser

from dotcade.files import write_game
from dotcade.printing import describe, draw_game
from dotcade.printing.page import BOTTOM, Page
from firmware.model.record import Record
from tests.commands import output_of, refusal
from tests.records import full_gomoku_board, random_game

FLEET = bytes((0, 20, 40, 60, 80, 105, 7, 9, 99, 97))
MOVED = FLEET[:-1] + bytes((77,))  # The same but for one small ship.


@pytest.fixture
def texts(monkeypatch):
    """Every text that is drawn, with its place."""
    drawn = []
    monkeypatch.setattr(Page, "text", lambda _, x, y, text, *a, **k: drawn.append((text, x, y)))
    return drawn


def test_the_command_writes_one_page_of_a4(tmp_path):
    write_game(tmp_path / "a.psq", random_game("gomoku", moves=9))
    output_of("print", tmp_path / "a.psq", "-o", tmp_path / "a.PNG")
    with Image.open(tmp_path / "a.PNG") as picture:
        assert (picture.size, picture.getextrema()) == ((1654, 2339), (0, 255))
    output_of("print", tmp_path / "a.psq", "-o", tmp_path / "a.pdf")
    with PdfParser.PdfParser(str(tmp_path / "a.pdf")) as pdf:
        (page,) = pdf.pages
        assert pdf.read_indirect(page)[b"MediaBox"] == pytest.approx([0, 0, 595, 842], abs=1)


def test_the_command_never_prints_over_a_game(tmp_path):
    write_game(tmp_path / "a.psq", Record("gomoku"))
    error = refusal("print", tmp_path / "a.psq", "-o", tmp_path / "a.psq")
    assert error.endswith("end the name in .pdf or .png\n")
    assert (tmp_path / "a.psq").read_bytes().startswith(b"Piskvorky")


def test_a_stones_number_lies_at_its_coordinates(texts):
    draw_game(Record("gomoku", setup=bytes((9, 6)), moves=[2 + 9 * 4]))
    column = next(x for text, x, _ in texts if text == "C")
    row = next(y for text, _, y in texts if text == "5")
    assert ("1", pytest.approx(column), pytest.approx(row)) in texts
    assert [text for text, _, _ in texts[-2:]] == ["1.", "C5"]


@pytest.mark.parametrize("record", [full_gomoku_board(), random_game("battleship", seed=2)])
def test_the_longest_games_fit(texts, record):
    draw_game(record)
    assert texts[-2][0] == f"{len(record.moves)}."
    assert max(y for _, _, y in texts) <= BOTTOM


def test_a_users_endless_game_says_what_is_left_out(texts):
    draw_game(Record("snake", moves=[1] * 5000))
    listed = int(texts[-2][0].rstrip("."))
    assert f"And {5000 - listed} more." in [text for text, _, _ in texts]


@pytest.mark.parametrize(
    ("mode", "side", "other", "shown"),
    [
        ("solo", 0, MOVED, False),
        ("computer", 0, MOVED + FLEET, False),
        ("computer", 0, FLEET + MOVED, True),
        ("computer", 1, MOVED + FLEET, True),
        ("computer", 1, FLEET + MOVED, False),
        ("friend", 0, MOVED + MOVED, False),
    ],
)
def test_an_unfinished_game_shows_only_the_persons_own_fleet(mode, side, other, shown):
    first, second = (
        draw_game(Record("battleship", mode, side=side, setup=setup, moves=[0, 9, 55])).image
        for setup in (FLEET * (len(other) // 10), other)
    )
    assert (first != second) == shown


def test_a_finished_game_shows_the_fleet_that_survived():
    hits = [0, 1, 2, 3, 20, 21, 22, 40, 41, 42, 60, 61, 80, 81, 5, 15, 7, 9, 99, 97]
    records = [Record("battleship", setup=FLEET + own, moves=hits) for own in (FLEET, MOVED)]
    assert describe(records[0]) == "Player 1 wins after 20 moves."
    assert draw_game(records[0]).image != draw_game(records[1]).image


@pytest.mark.parametrize(
    ("record", "text"),
    [
        (Record("four", moves=[0]), "O to move after 1 move."),
        (full_gomoku_board(), "A draw after 400 moves."),
        (Record("battleship", "solo", setup=FLEET), "Unfinished."),
        (
            Record("four", "computer", "hard", 1, moves=[0, 5, 1, 6, 2, 7, 3]),
            "X (computer) wins after 7 moves. Played against the computer, on hard.",
        ),
    ],
)
def test_the_heading(record, text):
    assert describe(record) == text
