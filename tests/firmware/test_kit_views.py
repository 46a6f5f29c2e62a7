"""How a maker's board is fitted and drawn, and the picking of pieces."""

import itertools
import random

import pytest

from dotcade.kit.added import mount
from dotcade.kit.folder import EXAMPLES
from firmware.kit import colours, shapes
from firmware.shell.settings import FIRST, Settings
from firmware.ui.grid import Grid
from firmware.views.looks import told_apart, with_marks
from hal.buttons import DOWN, EXTRA, RIGHT, UP, A, B
from tests.dotcade.kit.games import COUNTER, write_game
from tests.pair import Pair
from tests.player import PANELS, Player


def playing(tmp_path, view, panel=PANELS[0]):
    """The counter, with these lines in its view."""
    body = "".join(f"    {line}\n" for line in view)
    source = COUNTER.replace("\nGAME", body + "GAME")
    player = Player(panel, added=mount([write_game(tmp_path / "mine", source)]))
    player.start("mine")
    return player


def grid_of(player):
    return player.shell.router.play.view.grids[0]


def drawn(player, x, y):
    """The colours of a cell's LEDs."""
    grid, (pixels, palette) = grid_of(player), player.pixels()
    left, top = (grid.gap + at * (grid.size + grid.gap) for at in (x, y))
    leds = itertools.product(range(grid.size), repeat=2)
    width = player.display.width
    return [palette[pixels[(grid.y + top + j) * width + grid.x + left + i]] for j, i in leds]


@pytest.mark.parametrize(
    ("method", "step"),
    [
        ("press(self, button): self.on = True", lambda player: player.push(A)),
        ("click(self, x, y): self.on = True", lambda player: player.click(9, 9)),
        ("back_out(self): self.on = True; return True", lambda player: player.push(B)),
        ("press(self, button): self.looks = (colours.YELLOW,)", lambda player: player.push(A)),
    ],
)
def test_a_change_that_is_no_move_shows_in_the_next_frame(tmp_path, method, step):
    lines = ["on, looks = False, (colours.CELL, colours.YELLOW)", "def look(s, c): return +s.on"]
    player = playing(tmp_path, [*lines, f"def {method}"])
    assert colours.YELLOW not in player.display.pixels
    step(player)
    player.wait(20)
    assert player.display.pixels.count(colours.YELLOW) == 25 * 25


def test_a_view_of_ones_own_is_refreshed_after_a_press(tmp_path):
    source = COUNTER.replace("(BoardView):", "(View):\n    x = 0") + (
        "CounterView.press = lambda self, button: setattr(self, 'x', 9)\n"
        "CounterView.refresh = lambda self: self.canvas.fill(self.x, 0, 1, 1, colours.RED)\n"
    )
    player = Player(added=mount([write_game(tmp_path / "mine", source)]))
    player.start("mine")
    player.press(A)
    assert player.display.pixels[9] == colours.RED


@pytest.mark.parametrize(
    ("panel", "board", "cell"),
    [
        ((64, 32), (8, 8), (4, 0)),
        ((64, 32), (5, 5), (5, 1)),
        ((64, 32), (16, 8), (4, 0)),
        ((64, 32), (60, 30), (1, 0)),
        ((16, 16), (4, 4), (4, 0)),
        ((16, 16), (5, 5), (2, 1)),
    ],
)
def test_cells_are_as_large_as_the_panel_allows(tmp_path, panel, board, cell):
    grid = grid_of(playing(tmp_path, [f"columns, rows = {board}"], panel))
    assert ((grid.size, grid.gap), (grid.across, grid.down)) == (cell, board)


@pytest.mark.parametrize("size", [1, 2, 3, 4, 7])
def test_no_two_looks_come_out_alike(size):
    player = Player()
    canvas, inks = player.shell.stage.canvas, (colours.FIRST, colours.RED, colours.SECOND)
    marks = shapes.block, shapes.ring, shapes.cross, shapes.dot
    looks = [colours.CELL, colours.DIM, colours.RED, (colours.WHITE, colours.RED, shapes.ring)]
    looks += [(colours.CELL, ink, mark) for ink in inks for mark in marks][: 8 if size < 2 else 12]
    looks = with_marks(looks, size < 3)
    for index, look in enumerate(told_apart(looks[:], size, canvas.palette)):
        grid = Grid(canvas, bytearray(1), 1, [look], size)
        grid.draw(0)
        shown = [
            canvas.palette[ink] for row in list(canvas.display.rows())[:size] for ink in row[:size]
        ]
        looks[index] = looks[index], tuple(shown)
    assert len({shown for _, shown in looks}) == len({look for look, _ in looks}) > 12


def test_looks_stay_apart_when_the_players_colours_change(tmp_path):
    lines = [
        "looks = (colours.CELL, colours.ORANGE, colours.FIRST)",
        "def look(s, c): return c % 3",
    ]
    player = playing(tmp_path, lines)
    settings = Settings(player.shell.stage)
    settings.change(FIRST, 1)
    settings.apply()
    player.wait(40)
    assert player.shell.stage.palette[colours.FIRST] == player.shell.stage.palette[colours.ORANGE]
    assert drawn(player, 1, 0) != drawn(player, 2, 0)


def checkers(mode="friend", panel=PANELS[0]):
    player = Player(panel, added=mount([EXAMPLES["checkers"]]))
    player.start("checkers", mode)
    return player


def marked(player, ink):
    colour = player.shell.stage.palette[ink]
    return [(x, y) for y in range(8) for x in range(8) if colour in drawn(player, x, y)]


def click(player, *cells):
    grid = grid_of(player)
    for x, y in cells:
        player.click(
            grid.x + x * (grid.size + grid.gap) + grid.gap,
            grid.y + y * (grid.size + grid.gap) + grid.gap,
        )
        player.wait(40)


@pytest.mark.parametrize("panel", [(64, 32), (16, 16), (8, 8)])
def test_a_picks_a_piece_and_b_puts_it_back_before_it_pauses(panel):
    player = checkers(panel=panel)
    player.tap(A, DOWN)
    assert marked(player, colours.YELLOW) == [(2, 5)]
    assert marked(player, colours.GREEN) == [(1, 4), (3, 4)]
    player.press(B)
    assert (player["screen"], marked(player, colours.GREEN)) == ("game", [])
    player.press(B)
    assert player["screen"] == "pause"


def test_a_piece_that_cannot_move_is_refused_and_those_that_can_are_shown():
    player = checkers()
    player.play((1, 6))
    assert player.heard() == ["refuse"]
    assert marked(player, colours.GREEN) == [(0, 5), (2, 5), (4, 5), (6, 5)]


def test_clicks_move_and_a_piece_that_jumps_on_stays_picked_until_an_undo():
    player = checkers()
    view = player.shell.router.play.view
    rules, chance, mover = view.rules, random.Random(1), None
    while mover != rules.turn:
        mover, move = rules.turn, chance.choice(rules.moves())
        assert view.picked is None
        click(player, *[(cell % 8, cell // 8) for cell in divmod(move, 64)])
        assert player.record().moves[-1] == move
    assert view.picked == move % 64
    assert len(marked(player, colours.GREEN)) == len(rules.moves())
    player.press(EXTRA)
    assert (view.picked, marked(player, colours.GREEN)) == (None, [])


def test_a_hint_shows_a_piece_and_its_target_and_a_plays_it():
    player = checkers()
    player.pause("hint")
    player.settle()
    ((x, y),), (to_x, to_y) = marked(player, colours.YELLOW), player.cursor()
    player.press(A)
    assert player.record().moves == [(y * 8 + x) * 64 + to_y * 8 + to_x]


def test_the_computer_shows_its_piece_first_and_takes_no_press_meanwhile():
    player = checkers("computer")
    click(player, (2, 5), (3, 4))
    seen = set()
    while player["moves"] == 1:
        player.press(A)
        seen.add(player.shell.router.play.view.picked)
    assert player.record().moves[1] // 64 in seen
    assert len(seen - {None}) == 1


def test_legal_only_keeps_to_the_pieces_and_their_targets():
    player = checkers()
    player.shell.router.play.view.legal_only = True
    player.press(RIGHT)
    assert player.cursor() == [4, 5]
    player.tap(A, UP, A)
    assert player["moves"] == 1


def test_pieces_are_picked_over_a_link_only_by_the_player_whose_turn_it_is():
    pair = one, two = Pair(added=(mount([EXAMPLES["checkers"]]),) * 2).begin("checkers")
    two.press(A)
    assert two.shell.router.play.view.picked is None
    pair.moves(42, 35)
    pair.wait(500)
    pair.moves(21, 28)
    pair.wait(500)
    assert one.record().moves == two.record().moves == [42 * 64 + 35, 21 * 64 + 28]
