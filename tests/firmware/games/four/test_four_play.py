import pytest

from hal.buttons import EXTRA, A
from tests.player import PANELS, Player

X_WINS = [(0, 0), (1, 0), (1, 1), (2, 0), (2, 2), (3, 0), (3, 3)]
DRAWN = ["XXOOX", "OOXXO", "XXOOX", "OOXXO", "XXOOX"]


@pytest.mark.parametrize("panel", PANELS)
def test_friends_play_to_a_win_that_names_the_winner(panel):
    player = Player(panel)
    player.start("four")
    player.play(*X_WINS)
    assert (player["mode"], player["screen"], player["result"]) == ("friend", "over", "first")
    text = " ".join(player.words(30_000))
    assert all(words in text for words in ("P1 WINS!", "P1: 1", "P2: 0", "AGAIN"))


def test_a_full_board_is_a_draw():
    player = Player()
    player.start("four")
    xs, os = ([(x, y) for y in range(5) for x in range(5) if DRAWN[y][x] == s] for s in "XO")
    player.play(xs[0], *[cell for pair in zip(os, xs[1:], strict=True) for cell in pair])
    assert (player["board"], player["result"]) == (DRAWN, "draw")
    assert "DRAW" in player.words()


def test_a_taken_cell_changes_nothing_and_the_turn_stays():
    player = Player()
    player.start("four")
    player.play((2, 2), (2, 2), (0, 0))
    assert (player.cells("X"), player.cells("O")) == ([(2, 2)], [(0, 0)])


def test_the_result_is_known_at_once_and_no_more_moves_are_taken():
    player = Player()
    player.start("four")
    player.play(*X_WINS[:-1])
    player.goto(*X_WINS[-1])
    player.press(A)
    board = player["board"]
    assert player["result"] == "first"
    player.tap(0, A, EXTRA)
    player.click(28, 28)
    player.settle()
    assert (player["board"], player["screen"]) == (board, "over")


def test_the_winning_line_pulses():
    player = Player()
    player.start("four")
    player.play(*X_WINS)
    corner = set()
    for _ in range(10):
        player.wait(100)
        corner.add(player.display.pixels[64 + 1])
    assert len(corner) == 2


@pytest.mark.parametrize("side", [0, 1])
def test_the_computer_plays_either_side_to_the_end(side):
    player = Player(speed=5_000_000)
    player.start("four", "computer", "hard", side)
    player.settle()
    assert len(player.cells("X")) == side
    while not player["result"]:
        player.play(player.cells(".")[0])
    assert player["result"] == ("second", "first")[side]
    assert "SORRY!" in player.words()
