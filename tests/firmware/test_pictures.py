"""Every screen on every panel, against a picture. DOTCADE_REDRAW=1 writes the pictures afresh."""

import os
import random
from pathlib import Path

import pytest

from dotcade.tour import Kind
from firmware.games.battleship.fleet import UPRIGHT
from firmware.model.record import Record
from firmware.ui.rhythms import BEAT_MS, BEATS
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from tests.player import IN_COLOUR, PANELS, Player

FLEET = bytes((11, 16 + UPRIGHT, 31 + UPRIGHT, 70, 83, 68 + UPRIGHT, 9, 44, 56, 96))
BATTLE = Record("battleship", "computer", setup=FLEET * 2, moves=[44, 11, 12, 50, 31, 77])
STONES = [210, 211, 230, 189, 231, 252, 229, 228]


def tour(player):
    yield "title"
    player.press(A)
    yield "menu"
    player.choose("settings")
    yield "settings"
    player.press(B)
    player.choose("four", "mode")
    yield "options"
    player.open(Record("four", moves=[12, 6, 18, 7]))
    player.press(LEFT)
    yield "four"
    player.press(B)
    yield "pause"
    player.choose("help")
    yield "help"
    player.press(B)
    player.choose("replay")
    player.press(LEFT)
    yield "replay"
    player.open(Record("four", moves=[0, 1, 6, 2, 12, 3, 18]))
    yield "over"
    player.open(Record("gomoku", moves=STONES))
    player.tap(UP, UP, RIGHT)
    yield "gomoku"
    player.open(BATTLE)
    player.goto(3, 1)
    yield "battleship"
    player.press(EXTRA)
    yield "reveal"
    player.open(Record("battleship", "friend", setup=FLEET * 2))
    yield "handover"
    player.open(Record("battleship", "computer", setup=FLEET + FLEET[:3] + b"\xff" * 7))
    player.tap(DOWN, DOWN, DOWN, DOWN, DOWN, DOWN, DOWN)
    yield "placing"


@pytest.mark.parametrize("panel", PANELS)
def test_screens_match_their_pictures(panel):
    player = Player(panel)
    drawn = "".join(f"{name}\n{player.picture()}" for name in tour(player))
    path = Path(__file__).parent / "pictures" / f"{Kind(*panel)}.txt"
    if os.environ.get("DOTCADE_REDRAW"):
        path.write_text(drawn)
    assert drawn == path.read_text()


@pytest.mark.parametrize("panel", [*IN_COLOUR, (32, 16), (16, 32), (48, 48), (128, 64)])
@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
def test_drawing_only_the_changes_gives_the_same_picture_as_drawing_everything(panel, game):
    player, dice = Player(panel), random.Random(1)
    player.start(game, "friend")
    for _ in range(25):
        player.tap(*dice.choices((UP, DOWN, LEFT, RIGHT, RIGHT, A), k=8))
        player.settle()
        if player["screen"] == "over":
            player.start(game, "friend")
            player.press(A)
        elif player["screen"] == "game":
            player.shell.stage.tell(None)
            player.shell.router.play.view.relight()
            player.wait(100)
            changes_only = player.picture()
            if player.shell.router.play.view._border:
                player.wait(BEATS * BEAT_MS - 100)  # Its beacons keep their own time.
            player.shell.stage.stale = True
            player.wait(100)
            assert player.picture() == changes_only
    assert (player["moves"] > 0, player.serial.text) == (True, "")


@pytest.mark.parametrize("panel", IN_COLOUR)
@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
def test_the_cursor_blinks_wherever_it_is(panel, game):
    player = Player(panel)
    player.start(game, "solo" if game == "battleship" else "friend")
    player.play((0, 0))
    last = len(player["board"]) - 1
    for cell in ((0, 0), (last, 0), (last, last), (0, last)):
        player.goto(*cell)
        player.wait(100)
        bright = player["frame"]
        player.wait(300)
        assert player["frame"] != bright
