"""What a stranger must be able to read, on panels of every size."""

import pytest
from PIL import Image

from dotcade import art
from dotcade.commands import screens
from dotcade.kit.testing import Player as MakersPlayer
from dotcade.tour import KINDS, Kind, console, tour
from firmware.games.battleship.fleet import UPRIGHT
from firmware.model.record import Record
from firmware.screens.listing import Listing
from firmware.ui import colours
from firmware.ui.language import codes
from firmware.ui.pictures import picture_of
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from tests.commands import output_of, refusal
from tests.dotcade.kit.games import snake_after, write_game
from tests.player import IN_COLOUR, MONO, PANELS, Player

FLEET = bytes((11, 16 + UPRIGHT, 31 + UPRIGHT, 70, 83, 68 + UPRIGHT, 9, 44, 56, 96))
ODD = [Kind(9, 13), Kind(53, 11), Kind(48, 48), Kind(128, 128), Kind(8, 32, mono=True)]
SCROLLING = [(8, 8), (16, 8), (32, 8), (16, 16), (32, 32), (8, 8, MONO), (32, 8, MONO)]


def view_of(player):
    return player.shell.router.play.view


def inks_of(player, x, y, grid=0):
    """The colours of a cell's own LEDs."""
    grid, display = view_of(player).grids[grid], player.display
    leds = [(at % display.width, at // display.width) for at in range(len(display.pixels))]
    left, top = min(led for led in leds if grid.cell_at(*led) == y * grid.columns + x)
    rows = range(top, top + grid.size)
    return {display.pixels[y * display.width + left + dx] for y in rows for dx in range(grid.size)}


def test_the_shipped_pictures_are_those_that_their_art_makes():
    assert art.SOURCE.with_suffix(".bin").read_bytes() == art.table()
    for key, picture in art.read_art(art.SOURCE.read_text("utf-8")):
        assert picture_of(key) == picture


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("kind", [*KINDS, *ODD], ids=str)
def test_every_screen_shows_something_and_every_row_has_a_picture_of_its_own(kind):
    remote = console(kind, codes()[(kind.width + kind.height) // 8 % len(codes())])
    for name in tour(remote):
        screen = remote.shell.router.screen
        assert (screen.name == "error") == (name == "error"), screen.error
        pixels, palette = remote.pixels()
        assert any(palette[ink] for ink in set(pixels)), name
        if screen.name in ("options", "pause", "settings", "confirm"):
            assert isinstance(screen, Listing)
            pictures = [screen.picture(key)[:7] for key in screen.keys]
            assert len({*pictures, picture_of("game")[:7]}) == len(pictures) + 1, name


@pytest.mark.parametrize("panel", [(8, 8), (16, 8), (32, 8), (16, 16), (32, 32)])
def test_words_that_do_not_fit_come_after_the_picture(panel):
    player = Player(panel)
    player.tap(A)
    player.choose("settings")
    player.select("self_test")
    assert set(player.display.pixels) == {colours.BLACK, colours.GREEN, colours.DIM, colours.ORANGE}
    player.wait(1000)
    assert colours.WHITE in player.display.pixels


def test_reveal_has_changed_places_with_help_and_nothing_else_has_moved():
    player = Player()
    player.start("battleship")
    player.press(B)
    keys = ["resume", "help", "hint", "new_game", "save", "open", "reveal", "settings", "quit"]
    assert player.shell.router.screen.keys == keys


@pytest.mark.parametrize("panel", IN_COLOUR)
@pytest.mark.parametrize(
    ("game", "size"), [("four", b""), ("gomoku", b""), ("gomoku", b"\x0f\x0f")]
)
def test_the_stone_under_the_cursor_keeps_its_colour(panel, game, size):
    player = Player(panel, speed=5_000_000)
    player.open(Record(game, "computer", setup=size))
    player.play((2, 2))
    (cell,) = player.cells("O")
    assert tuple(player["cursor"]) == cell
    for grid in range(len(view_of(player).grids)):
        assert colours.SECOND in inks_of(player, *cell, grid)
    seen = set()
    for _ in range(6):
        player.wait(100)
        seen.add(frozenset(inks_of(player, *cell)))
    assert all(inks == {colours.BLACK} or colours.SECOND in inks for inks in seen)


def test_fifteen_by_fifteen_fits_32x32_whole():
    player = Player((32, 32))
    player.start("gomoku", options={"size": "15"})
    grid = view_of(player).grids[0]
    assert (grid.size, grid.across, grid.down) == (2, 15, 15)


def test_gomoku_has_stones_as_plain_on_32x32_as_on_64x32():
    player, wide = Player((32, 32)), Player((64, 32))
    player.start("gomoku")
    wide.start("gomoku")
    grid, zoomed = view_of(player).grids[0], view_of(wide).grids[0]
    assert (grid.size, grid.gap) == (zoomed.size, zoomed.gap)


def blinking(player):
    """The LEDs outside the board that change within a second."""
    grid, width, frames = view_of(player).grids[0], player.display.width, set()
    player.wait(1000)
    for _ in range(12):
        player.wait(100)
        frames.add(bytes(player.display.pixels))
    changing = [at for at, inks in enumerate(zip(*frames, strict=True)) if len(set(inks)) > 1]
    leds = [(at % width - grid.x, at // width - grid.y) for at in changing]
    return [(x, y) for x, y in leds if not (0 <= x < grid.width and 0 <= y < grid.height)]


@pytest.mark.parametrize("panel", SCROLLING)
def test_beacons_lead_to_the_last_move_and_to_a_threat_that_are_out_of_view(panel):
    player = Player(panel)
    # O has an open three along the top, and then plays at the bottom.
    player.open(Record("gomoku", "friend", moves=[100, 29, 140, 30, 180, 31, 220, 390]))
    player.goto(10, 9)
    grid, beacons = view_of(player).grids[0], blinking(player)
    assert {y > grid.height // 2 for _, y in beacons} == {False, True}
    assert list(view_of(player)._border.alerts) == [30]
    player.goto(10, 2)
    assert {y > grid.height // 2 for _, y in blinking(player)} == {True}


@pytest.mark.parametrize(
    ("row", "threat"),
    [("..OOO..", True), (".OO.O..", True), ("XOOOO..", True), ("OO.OO..", True), ("XOOO...", False),
     ("XOOOOX.", False), ("..OO...", False), ("X.OOO.X", False)],
)  # fmt: skip
def test_what_counts_as_a_threat(row, threat):
    player = Player((8, 8))
    xs, os = ([40 + x for x, mark in enumerate(row) if mark == side] for side in "XO")
    xs += [399, 397, 395, 393][: len(os) - len(xs)]
    player.open(
        Record("gomoku", "friend", moves=[m for two in zip(xs, os, strict=True) for m in two])
    )
    player.wait(500)
    assert bool(view_of(player)._border.alerts) == threat


def test_a_reveal_on_the_smallest_panel_goes_round_the_whole_sea():
    player, seen = Player((8, 8)), set()
    player.start("battleship")
    player.press(EXTRA)
    grid = view_of(player).grids[0]
    for _ in range(49):
        player.wait(100)
        seen |= {grid.cell_at(x, y) for x in range(8) for y in range(8)}
    assert seen >= set(range(100))
    player.wait(300)
    assert grid.cell_at(1, 1) == 0


@pytest.mark.parametrize("panel", [(64, 32), (64, 64), (32, 32), (16, 16), (128, 32), (16, 8)])
def test_the_own_seas_coast_is_not_the_colour_of_its_ships(panel):
    player = Player(panel)
    player.open(Record("battleship", "computer", setup=FLEET + FLEET[:3] + b"\xff" * 7))
    sea = view_of(player).grids[0]
    assert player.display.pixels[(sea.y + 2) * panel[0] + sea.x - 1] == colours.GREEN


@pytest.mark.parametrize(("panel", "least"), [((64, 64), 2), ((128, 32), 3), ((128, 64), 4)])
def test_large_panels_show_the_own_fleet_large(panel, least):
    player = Player(panel)
    player.start("battleship", "computer")
    assert view_of(player).other.size >= least


@pytest.mark.parametrize("panel", [*PANELS, (16, 8), (32, 16), (128, 64)])
def test_a_new_game_of_four_shows_who_plays_whom(panel):
    pictures = []
    for mode in ("friend", "computer"):
        player = Player(panel)
        player.start("four", mode)
        pictures.append(player.picture())
    assert pictures[0] != pictures[1]


def test_a_panel_with_no_room_calls_a_second_player_who_keeps_it_waiting_and_takes_no_press():
    player = Player((16, 16))
    player.start("four")
    player.tap(LEFT, A)
    assert "PLAYER 2" in player.words()
    player.tap(UP, RIGHT, DOWN, A)
    assert (player.cells("X"), player.cells("O")) == ([(1, 2)], [(2, 2)])
    assert player.words() == []


@pytest.mark.parametrize("board", ["pico-ws2812-8", "pico-max7219", "pico-ht16k33"])
def test_a_small_panel_follows_a_makers_snake_and_points_at_its_apple(board, tmp_path):
    player = MakersPlayer(write_game(tmp_path / "snake", snake_after(3)), board)
    view = player.remote.shell.router.play.view
    player.press("down")
    for _ in range(20):
        player.wait(150)
        display = player.remote.shell.console.display
        leds = [(x, y) for x in range(display.width) for y in range(display.height)]
        assert player.rules.body[0] in {view.grids[0].cell_at(*led) for led in leds}
        assert view._border.alerts == [player.rules.field.index(2)]


def test_the_contact_sheet_has_each_panel_in_each_language(tmp_path):
    heights = []
    for languages in (["--language", "en"], []):
        arguments = ["--panel", "8x8-mono", "--only", "WIN", *languages]
        output_of("screens", tmp_path / "a.png", *arguments)
        with Image.open(tmp_path / "a.png") as sheet:
            heights.append(sheet.height)
    assert heights[1] == heights[0] * len(codes())


def test_a_long_contact_sheet_goes_on_in_columns(tmp_path, monkeypatch):
    monkeypatch.setattr(screens, "_TALLEST", 200)
    output_of("screens", tmp_path / "a.png", "--panel", "8x8", "--only", "title")
    with Image.open(tmp_path / "a.png") as sheet:
        assert sheet.width == screens._WIDTH * len(codes()) and sheet.height <= 200


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.jpg"],
        ["no/a.png"],
        ["a.png", "--panel", "4x4"],
        ["a.png", "--panel", "8x8", "--only", "zz"],
    ],
)
def test_the_contact_sheet_refuses_in_one_line(arguments, tmp_path):
    refusal("screens", tmp_path / arguments[0], *arguments[1:])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("panel", "said"),
    [((64, 32), "YELLOW"), ((16, 16), "YELLOW EDGE"), ((32, 8, MONO), "STEADY EDGE")],
)
def test_the_help_explains_only_what_this_panel_shows(panel, said):
    player = Player(panel)
    player.start("gomoku")
    player.pause("help")
    player.wait(1000)
    text = " ".join(player.shell.router.screen.keys)
    assert [word for word in ("YELLOW", "STEADY", "EDGE") if word in text] == said.split()
