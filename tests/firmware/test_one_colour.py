"""With one colour, whatever a player may tell apart differs within a second, and nothing flickers.

A film is the frames of one second. Two that differ only in when they begin count as alike, since a
player cannot know that.
"""

import random
from itertools import combinations, pairwise
from operator import ne

import pytest

from firmware.games.battleship.fleet import UPRIGHT
from firmware.model.record import Record
from firmware.ui import colours, shapes
from firmware.ui.language import load_into
from firmware.ui.mono import MonoCanvas
from firmware.ui.mono_grid import MonoGrid
from firmware.ui.palette import in_one_colour, palette
from firmware.ui.signs import signs_for
from hal.buttons import EXTRA
from hal.framebuffer import Framebuffer
from tests.player import MONO, Player

SIZES = [(8, 8), (16, 8), (32, 8), (16, 16), (32, 16), (32, 32), (64, 32), (128, 64)]
FLEET = bytes((11, 16 + UPRIGHT, 31 + UPRIGHT, 70, 83, 68 + UPRIGHT, 9, 44, 56, 96))
on_each_panel = pytest.mark.parametrize("size", SIZES, ids=lambda size: "{}x{}".format(*size))


def film(display, wait, area=None):
    """Which LEDs are lit, in each frame of the next second."""
    lit, frames = bytes(map(bool, display.palette)).ljust(256, b"\0"), []
    for _ in range(51):
        wait(20)
        frame = bytes(display.pixels.translate(lit))
        frames.append(bytes(frame[at] for at in area) if area else frame)
    return frames


def alike(one, other):
    """Whether, from some start, they differ for less than an eighth of a second."""
    starts = range(len(one)) if not set(one).isdisjoint(other) else ()
    return any(sum(map(ne, one, other[at:] + other[:at])) <= 6 for at in starts)


def most_flashes(frames):
    rises = [int.from_bytes(now) & ~int.from_bytes(before) for before, now in pairwise(frames)]
    return max(sum(rises).to_bytes(len(frames[0])))


def assert_all_differ(films):
    assert [(a, b) for a, b in combinations(films, 2) if alike(films[a], films[b])] == []
    assert max(map(most_flashes, films.values())) <= 3


def film_of_cell(player, x, y):
    """Its own LEDs and those of its ring, so that nothing else can make the difference."""
    player.wait(300)
    grid = player.shell.router.play.view.grids[0]
    pitch = grid.size + grid.gap
    left, top = grid.x + (x - grid.left) * pitch, grid.y + (y - grid.top) * pitch
    assert grid.cell_at(left + grid.gap, top + grid.gap) == y * grid.columns + x
    steps = range(pitch + grid.gap)
    area = [(top + dy) * player.display.width + left + dx for dy in steps for dx in steps]
    return film(player.display, player.wait, area)


@on_each_panel
@pytest.mark.parametrize("game", ["four", "gomoku"])
def test_x_o_and_an_empty_cell_differ_with_the_cursor_on_them_and_without(size, game):
    player, films = Player((*size, MONO)), {}
    for name, moves in (("none", [3, 4]), ("X", [0, 4]), ("O", [3, 0, 4])):
        player.open(Record(game, "friend", moves=moves))
        for cursor in ((0, 0), (0, 2)):
            player.goto(*cursor)
            films[name, cursor] = film_of_cell(player, 0, 0)
    assert_all_differ(films)


@on_each_panel
def test_water_a_miss_a_hit_a_wreck_and_a_ship_differ_with_the_cursor_and_without(size):
    player, films = Player((*size, MONO)), {}
    player.open(Record("battleship", "solo", setup=FLEET, moves=[22, 11, 44]))
    for name, x, y in (("water", 3, 2), ("miss", 2, 2), ("hit", 1, 1), ("wreck", 4, 4)):
        for beside in (0, 1):
            player.goto(x, y + beside)
            films[name, beside] = film_of_cell(player, x, y)
    player.goto(2, 1)
    player.press(EXTRA)
    border = player.shell.router.play.view._border
    if border:
        border.touring = False
    films["ship"] = film_of_cell(player, 2, 1)
    assert_all_differ(films)


@on_each_panel
@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
def test_every_place_of_the_cursor_looks_different(size, game):
    """Also on an empty board that scrolls under it."""
    player, films = Player((*size, MONO)), {}
    player.start(game, "solo" if game == "battleship" else "computer")
    last = len(player["board"]) - 1
    for step in range(last + 1):
        player.goto(*((step, 1) if size[0] <= size[1] else (1, step)))
        player.wait(200)
        films[step] = film(player.display, player.wait)
    assert_all_differ(films)


@on_each_panel
@pytest.mark.parametrize(("game", "side"), [("four", 5), ("gomoku", 20)])
def test_crowded_positions_that_differ_in_one_stone_look_different(size, game, side):
    player, dice, films = Player((*size, MONO)), random.Random(size[0]), {}
    cells = [y * side + x for y in range(3) for x in range(3)]  # Too few in line to win.
    *moves, one, other = dice.sample(cells, 9)
    positions = [moves, [*moves, one], [*moves, other], [*moves, one, other], [*moves, other, one]]
    for position in positions:
        player.open(Record(game, "friend", moves=position))
        player.goto(0, 0)
        player.goto(1, 1)
        player.wait(200)
        films[str(position)] = film(player.display, player.wait)
    assert_all_differ(films)


def mono_canvas(width, height):
    display = Framebuffer(width, height, mono=True)
    display.set_palette(in_one_colour(palette(4, 1, 0, 5, 0)))
    canvas = MonoCanvas(display)
    load_into(canvas, "en")
    return canvas


@pytest.mark.parametrize(("size", "gap"), [(1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (4, 1), (7, 1)])
@pytest.mark.parametrize(
    "looks",
    [
        (colours.CELL, colours.FIRST, colours.SECOND),
        (colours.BLACK, colours.DIM, colours.GREEN, colours.RED, colours.BLUE, colours.PINK, 1),
        ((colours.BLUE, colours.WHITE, shapes.dot), (colours.BLUE, colours.RED, shapes.dot), 1),
        (0, *((colours.BLACK, ink, shapes.ring) for ink in (colours.RED, colours.BLUE))),
    ],
)
def test_a_makers_looks_all_differ_with_no_code_of_their_own(looks, size, gap):
    films = {}
    for look in range(len(looks)):
        for cursor in (-1, 0):
            canvas = mono_canvas(16, 16)
            cells = bytearray([look])
            grid = MonoGrid(canvas, cells, 1, lambda: signs_for(looks, size, gap), size, gap)
            grid.point(cursor, colours.WHITE)
            grid.draw(200)
            films[look, cursor] = film(canvas.display, grid.draw)
    assert_all_differ(films)


def test_thirty_looks_still_get_a_sign_each():
    looks = [(ground, ink, shapes.block) for ground in range(3) for ink in range(10)]
    assert len({rhythm for _, rhythm in signs_for(looks, 1, 0)[1:]}) == 29


@pytest.mark.parametrize("ground", [colours.BLACK, colours.BLUE, colours.RED, colours.WHITE])
@pytest.mark.parametrize("ink", [colours.YELLOW, colours.CYAN, colours.GREEN])
def test_what_a_maker_draws_over_a_ground_shows(ground, ink):
    canvas, films = mono_canvas(32, 8), {}
    for name, draw in {
        "nothing": lambda: None,
        "dot": lambda: canvas.fill(3, 3, 1, 1, ink),
        "box": lambda: canvas.fill(3, 3, 4, 4, ink),
        "text": lambda: canvas.text(3, 0, "HI", ink),
    }.items():
        canvas.fill(0, 0, 32, 8, ground)
        draw()
        films[name] = film(canvas.display, lambda ms: None)
    assert_all_differ(films)


@pytest.mark.parametrize("side", [16, 32])
@pytest.mark.parametrize("corner", [0, 19])
def test_a_windows_side_is_dotted_unless_the_board_ends_there(side, corner):
    player = Player((side, side, MONO))
    player.start("gomoku", "friend")
    player.goto(corner, corner)
    player.wait(200)
    rows = [row.strip("|") for row in player.picture().splitlines()]
    lit = [row for row in rows if row.strip()]
    top, bottom = (len(row.split()) for row in (lit[0], lit[-1]))
    assert (top > bottom) if corner else (top < bottom)
