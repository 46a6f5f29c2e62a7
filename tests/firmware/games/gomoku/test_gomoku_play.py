from itertools import count

import pytest

from firmware.loop import Pad
from firmware.model.record import Record
from firmware.ui.colours import GREY, WHITE, YELLOW
from hal.buttons import DOWN, LEFT, RIGHT, UP, A
from hal.virtual_input import VirtualButtons
from tests.firmware.test_panels import inks_of
from tests.player import IN_COLOUR, PANELS, Player


@pytest.mark.parametrize("panel", PANELS)
def test_the_computer_beats_an_idle_player(panel):
    player = Player(panel, speed=5_000_000)
    player.start("gomoku")
    assert (player["mode"], player["moves"]) == ("computer", 0)
    while not player["result"]:
        player.play(player.cells(".")[3 * player["moves"]])
    assert (player["screen"], player["result"]) == ("over", "second")
    text = " ".join(player.words(30_000))
    assert "GAME OVER" in text and "SORRY!" in text and "CPU WINS" in text


def test_the_player_can_win():
    player = Player()
    player.open(Record("gomoku", "computer", moves=[21, 100, 22, 102, 23, 104, 24, 106]))
    player.play((5, 1))
    assert player["result"] == "first"
    assert "YOU WIN!" in player.words()


def test_the_cursor_wraps():
    player = Player()
    player.start("gomoku")
    player.goto(0, 0)
    player.tap(LEFT, UP)
    assert player["cursor"] == [19, 19]
    player.tap(RIGHT, DOWN)
    assert player["cursor"] == [0, 0]


@pytest.mark.parametrize("panel", IN_COLOUR)
def test_a_taken_cell_has_its_own_cursor_colour_and_an_alarm(panel):
    player = Player(panel)
    player.start("gomoku", "friend")
    player.play((10, 10), (11, 11))
    player.press(LEFT)
    assert WHITE in player.display.pixels and YELLOW not in player.display.pixels
    player.press(UP)
    assert YELLOW in player.display.pixels
    player.heard()
    player.press(A)
    assert (player.heard(), player["turn"], player["moves"]) == (["refuse"], "first", 2)


def test_the_computers_cursor_travels_across_and_then_down_before_its_stone_appears():
    player = Player()
    player.open(Record("gomoku", "computer", moves=[399, 42, 397, 43, 395, 44, 41, 45]))
    player.goto(9, 0)
    path = []
    player.after_frame = lambda: player["moves"] == 9 and path.append(tuple(player["cursor"]))
    player.press(A)
    player.settle()
    assert list(dict.fromkeys(path)) == [(9, 0), (8, 0), (7, 0), (6, 0), (6, 1), (6, 2)]
    assert (6, 2) in player.cells("O")


def test_buttons_answer_while_the_computer_thinks():
    player = Player()
    moves = [210, 211, 230, 189, 231, 252, 229, 228]
    player.open(Record("gomoku", "computer", "hard", moves=moves))
    player.shell.work_per_frame = 1
    player.goto(5, 5)
    player.press(A)
    player.press(DOWN)
    assert (player.shell.thinking(), player["cursor"]) == (True, [5, 6])
    player.pause("quit")
    assert (player["screen"], player.shell.thinking()) == ("menu", False)


@pytest.mark.parametrize(
    ("shown", "hertz", "presses", "shares"),
    [(False, 0, [], 3), (True, 0, [], 1), (False, 440, [], 1), (False, 0, [A], 1)],
)
def test_a_thought_has_more_of_a_frame_in_which_nothing_happens(shown, hertz, presses, shares):
    player = Player()
    player.start("gomoku")
    shell, taken, buttons = player.shell, count(), VirtualButtons()
    shell.router.screen.thought = (shell.work_per_frame for _ in taken)
    shell.shown, shell.pressed, shell.stage.sound.hertz = shown, False, hertz
    buttons.events += presses
    pad = Pad(buttons)
    shell.work(pad)
    assert next(taken) == shares
    assert list(iter(pad.poll, None)) == presses


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("size", [(5, 5), (15, 15), (20, 7), (6, 19)])
def test_smaller_boards_are_playable(panel, size):
    player = Player(panel)
    player.open(Record("gomoku", "friend", setup=bytes(size)))
    corners = [(0, 0), (size[0] - 1, size[1] - 1)]
    player.play(*corners)
    assert player.cells("X") + player.cells("O") == corners


@pytest.mark.parametrize("line", [(208, 209, 210, 211, 212), (294, 273, 252, 231, 210)])
def test_the_zoomed_view_shows_the_whole_winning_line(line):
    player = Player()
    far = (19, 39, 59, 219) if line[0] < line[-1] else (0, 2, 4, 6)  # The cursor comes from there.
    moves = [move for pair in zip(line, far, strict=False) for move in pair]
    player.open(Record("gomoku", "friend", moves=moves))
    player.play(divmod(line[-1], 20)[::-1])
    zoomed = player.shell.router.play.view.grids[0]
    assert {zoomed.cell_at(x, y) for x in range(32) for y in range(32)} >= set(line)


@pytest.mark.parametrize("panel", IN_COLOUR)
def test_a_forbidden_point_is_marked_and_refused_with_its_reason(panel):
    player = Player(panel)
    moves = [113, 0, 114, 2, 127, 4, 142, 6]
    player.open(Record("gomoku", "friend", moves=moves, options={"size": "15", "rule": "renju"}))
    player.goto(6, 6)
    player.wait(600)
    player.press(LEFT)  # So that the cursor is not grey too.
    assert GREY in inks_of(player, 7, 7)
    player.goto(7, 7)
    player.heard()
    player.press(A)
    assert (player.heard(), player["moves"]) == (["refuse"], 8)
    assert "TWO THREES" in " ".join(player.words())
    player.play((0, 5), (10, 7), (2, 5), (6, 7))
    player.goto(6, 6)
    player.wait(600)
    player.press(LEFT)
    assert GREY not in inks_of(player, 7, 7)
    player.play((7, 7))
    assert player["moves"] == 13


def test_fifteen_by_fifteen_fills_a_small_panel_at_two_leds_a_cell():
    player = Player((32, 32))
    player.open(Record("gomoku", "friend", moves=[0, 224, 112], options={"size": "15"}))
    player.wait(200)
    rows = player.picture().replace("|", "").splitlines()
    assert [row[1:3] for row in rows[1:3]] == ["XX", "XX"]
    assert [row[29:31] for row in rows[29:31]] == ["OO", "OO"]


@pytest.mark.parametrize("panel", [(64, 32), (32, 32), (16, 16), (8, 8)])
def test_a_window_shows_which_of_its_sides_are_the_boards(panel):
    player = Player(panel)
    player.start("gomoku", "friend")
    grid, out = player.shell.router.play.view.grids[0], int(panel != (64, 32))
    across, down = range(grid.x, grid.x + grid.width), range(grid.y, grid.y + grid.height)
    sides = {
        "left": [(across[0] - out, y) for y in down],
        "right": [(across[-1] + out, y) for y in down],
        "top": [(x, down[0] - out) for x in across],
        "bottom": [(x, down[-1] + out) for x in across],
    }
    for visited, cell, ends in (
        ((0, 0), (1, 1), {"left", "top"}),
        ((19, 19), (18, 18), {"right", "bottom"}),
        ((0, 0), (11, 11), set()),
    ):
        player.goto(*visited)
        player.goto(*cell)
        pixels = player.display.pixels
        grey = {
            side
            for side, leds in sides.items()
            if [pixels[y * panel[0] + x] for x, y in leds].count(GREY) > 2
        }
        assert grey == ends
