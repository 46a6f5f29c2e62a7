import pytest

from firmware.model.record import COMPUTER, Record
from firmware.ui.colours import GREEN, ORANGE
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B
from tests.player import PANELS, Player
from tests.records import random_game

# O's first move loses. X then passes over a win, and O lets it have another.
FOUR = [12, 0, 13, 1, 6, 2, 11, 20, 14]
GOMOKU = [110, 80, 111, 159, 112, 0, 14, 210, 113, 114, 109]


def reviewing(record, panel=PANELS[0], speed=20_000_000):
    player = Player(panel, speed=speed)
    player.open(record)
    player.tap(RIGHT, RIGHT)
    assert player["selected"] == "review"
    player.tap(A)
    assert player["screen"] == "review"
    return player


def gomoku(rule="freestyle"):
    return Record("gomoku", moves=list(GOMOKU), options={"size": "15", "rule": rule})


@pytest.mark.parametrize("panel", PANELS)
def test_each_finding_tells_its_story_on_every_panel(panel):
    player = reviewing(Record("four", moves=list(FOUR)), panel)
    player.settle()
    player.tap(LEFT, LEFT, LEFT)
    assert (player["selected"], player["moves"]) == ("2 mistake", 1)
    assert {"MISTAKE: MOVE 2", "BETTER", "NOW X WINS"} <= set(player.words(20_000))
    player.tap(LEFT)
    assert player["selected"] == "8 losing_move"
    player.tap(RIGHT, RIGHT)
    assert player["selected"] == "7 missed_win"


@pytest.mark.parametrize("rule", ["freestyle", "renju"])
def test_the_arrows_step_from_the_move_to_the_better_one_and_down_the_line(rule):
    player = reviewing(gomoku(rule))
    player.settle()
    while player["selected"] != "7 missed_win":
        player.tap(LEFT)
    view = player.shell.router.play.view
    assert player["cursor"] == [14, 0]
    player.tap(DOWN)
    assert player["cursor"] in ([4, 7], [8, 7])
    assert GREEN in player.display.pixels
    player.tap(DOWN, DOWN, DOWN)
    player.wait(2000)
    assert sum(map(bool, view.cells)) == 6 + 3
    assert view.cells.count(5) == 5  # X's five shines.
    assert GREEN not in player.display.pixels
    player.tap(UP, UP, UP)
    assert sum(map(bool, view.cells)) == player["moves"] == 6


def test_progress_is_shown_and_b_stops_it():
    player = reviewing(gomoku(), speed=200_000)
    before = player.display.pixels[-64:].count(ORANGE)
    player.wait(1500)
    assert player["busy"]
    assert player.display.pixels[-64:].count(ORANGE) > before
    player.tap(B)
    assert (player["screen"], player["moves"], player["busy"]) == ("over", 11, False)


def test_the_first_finding_takes_down_the_notice_that_it_is_looking():
    player = reviewing(gomoku(), speed=2_000_000)
    assert player["notice"] == "review_keys"
    while not player["selected"]:
        player.wait(20)
    assert player["notice"] is None


def test_a_plays_on_from_before_the_move_and_counts_no_second_result():
    player = reviewing(Record("four", COMPUTER, side=1, moves=list(FOUR)))
    player.settle()
    player.tap(DOWN, DOWN, A)
    assert (player["screen"], player["moves"], player["turn"]) == ("game", 7, "second")
    assert list(player.record().moves) == FOUR[:7]
    player.play((3, 0))
    assert player["result"] == "second"


def test_a_asks_before_it_replaces_an_unfinished_match_and_no_goes_on_looking():
    player = Player(speed=2_000_000)
    other = Player(storage=player.storage)
    player.open(gomoku())
    other.start("gomoku", "friend")
    other.play((3, 3))
    other.tap(B)
    player.tap(RIGHT, RIGHT, A)
    while not player["selected"]:
        player.wait(20)
    player.tap(A)
    assert player["screen"] == "confirm"
    player.tap(B)
    player.settle()
    assert len(player.shell.router.screen._review.findings) >= 3
    assert list(player.shell.store.load("game:gomoku").moves) == [63]


def test_a_game_with_no_mistake_says_so():
    drawn = bytes(".XO".index(mark) for mark in "XXOOXOOXXOXXOOXOOXXOXXOO.") + b"\0"
    player = Player()
    player.open(Record("four", setup=drawn, moves=[24]))
    player.tap(RIGHT, RIGHT, A)
    player.settle()
    assert (player["screen"], player["notice"]) == ("over", "review_none")


def test_battleship_offers_no_review():
    player = Player()
    player.open(random_game("battleship", "solo"))
    player.tap(RIGHT, RIGHT)
    assert player["selected"] == "quit"
