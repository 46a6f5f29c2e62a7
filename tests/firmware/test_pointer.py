"""The mouse and the finger do what they seem to."""

import pytest

from hal.buttons import DOWN, LEFT, RIGHT, UP, WHEEL, A, B
from tests.player import MONO, PANELS, Player

SCROLLING = [(64, 32), (32, 32), (16, 16), (8, 8), (32, 8, MONO)]


def click(player, x, y):
    player.click(x, y)
    player.wait(120)


def roll(player, arrow, notches=1):
    for _ in range(notches):
        player.push(WHEEL + arrow)
    player.wait(20 * notches + 100)


def on_gomoku(panel):
    player = Player(panel)
    player.start("gomoku", "friend")
    return player, player.shell.router.play.view.grids[0]


def in_settings(panel):
    player = Player(panel)
    player.press(A)
    player.choose("settings")
    return player


@pytest.mark.parametrize("panel", SCROLLING)
@pytest.mark.parametrize("far", [False, True])
def test_a_double_click_in_a_windows_corner_plays_one_stone(panel, far):
    player, grid = on_gomoku(panel)
    x = grid.x + (grid.width - 1 - grid.gap if far else grid.gap)
    y = grid.y + (grid.height - 1 - grid.gap if far else grid.gap)
    cell = grid.cell_at(x, y)
    click(player, x, y)
    click(player, x, y)
    player.wait(3000)
    assert (list(player.match.record.moves), grid.cell_at(x, y)) == ([cell], cell)
    player.press(DOWN if far else UP)
    assert grid.cell_at(x, y) != cell


def test_a_match_begun_by_a_click_has_its_cursor_away_from_the_edge():
    player = Player()
    click(player, 5, 5)
    player.start("gomoku", "friend", options={"size": "15"})
    assert player.shell.router.play.view.grids[0].left > 0


def test_a_click_on_the_map_moves_the_window_and_plays_nothing():
    player, window = on_gomoku((64, 32))
    whole = player.shell.router.play.view.grids[1]
    for column, row, corner in ((0, 19, (0, 10)), (12, 7, (7, 2))):
        click(player, whole.x + column, whole.y + row)
        assert ((window.left, window.top), player["cursor"]) == (corner, [column, row])
    assert player["moves"] == 0


@pytest.mark.parametrize("panel", SCROLLING)
def test_the_wheel_moves_a_window_to_each_end_with_the_cursor_in_it(panel):
    player, grid = on_gomoku(panel)
    for arrows, corner in (
        ((DOWN, RIGHT), (20 - grid.across, 20 - grid.down)),
        ((UP, LEFT), (0, 0)),
    ):
        for arrow in arrows:
            roll(player, arrow, 20)
        player.wait(1000)
        x, y = player["cursor"]
        assert (grid.left, grid.top) == corner
        assert 0 <= x - grid.left < grid.across
        assert 0 <= y - grid.top < grid.down


@pytest.mark.parametrize("panel", SCROLLING[1:4])
def test_a_boards_scroll_bars_reach_its_corners(panel):
    player, grid = on_gomoku(panel)
    right, bottom = grid.x + grid.width, grid.y + grid.height
    click(player, right, bottom - 1)
    click(player, right - 1, bottom)
    assert (grid.left, grid.top) == (20 - grid.across, 20 - grid.down)
    click(player, right, grid.y)
    click(player, grid.x, bottom)
    assert (grid.left, grid.top, player["moves"]) == (0, 0, 0)


def test_the_wheel_is_no_button_in_a_game():
    player = Player()
    player.start("four", "friend")
    roll(player, DOWN)
    player.wait(1000)
    assert (player["cursor"], player.shell.keys.down) == ([2, 2], 0)


@pytest.mark.parametrize("panel", PANELS)
def test_the_wheel_scrolls_a_list_and_stops_at_its_ends(panel):
    player = in_settings(panel)
    keys = player.shell.router.screen.keys
    roll(player, DOWN)
    assert player["selected"] == keys[1]
    roll(player, DOWN, 12)
    assert player["selected"] == keys[-1]
    roll(player, UP, 12)
    assert player["selected"] == keys[0]


@pytest.mark.parametrize(("panel", "top", "bottom"), [((64, 32), 8, 30), ((16, 16), 0, 7)])
@pytest.mark.parametrize("way", [(), ("help",)])
def test_a_lists_scroll_bar_scrolls_and_chooses_nothing(panel, top, bottom, way):
    player = Player(panel)
    player.start("gomoku", "friend")
    player.press(B)
    player.choose(*way)
    player.wait(500)
    screen = player.shell.router.screen
    for y, first in ((bottom, len(screen.keys) - screen.rows.shown), (top, 0)):
        click(player, panel[0] - 1, y)
        assert (player.shell.router.screen, screen.rows.top) == (screen, first)


@pytest.mark.parametrize(
    ("panel", "left", "right", "y"), [((64, 32), 10, 40, 11), ((16, 16), 1, 12, 8)]
)
def test_a_values_left_arrow_goes_back(panel, left, right, y):
    player = in_settings(panel)
    levels = []
    for x in (left, left, right):
        click(player, x, y)
        levels.append(player.shell.stage.settings[0])
    assert levels == [2, 1, 2]


def test_a_double_click_on_a_hand_over_fires_no_shot():
    player = Player()
    player.start("battleship", "friend")
    sea = player.match.rules.seas[0]
    player.play(next((cell % 10, cell // 10) for cell in range(100) if not sea.ship_at(cell)))
    click(player, 10, 10)
    click(player, 10, 10)
    assert (player["screen"], player["moves"]) == ("game", 1)
    player.wait(300)
    click(player, 10, 10)
    assert player["moves"] == 2


@pytest.mark.parametrize("panel", [(64, 32), (16, 16), (32, 8, MONO)])
def test_a_double_click_acts_on_one_screen(panel):
    player = Player(panel)
    x, y = panel[0] // 2, min(panel[1] // 2, 11)
    for keys, expected in (((), "menu"), (("four",), "options"), ((), "options"), ((), "game")):
        for key in keys:
            player.select(key)
        click(player, x, y)
        click(player, x + 1, y)
        player.wait(600)
        assert player["screen"] == expected
    assert player["moves"] == 0
