"""Games written for 1.0 and the saves that it made of them, which are in samples/."""

from pathlib import Path

import pytest

from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.kit.added import mount
from dotcade.kit.folder import open_folders
from hal.buttons import DOWN, RIGHT, B
from hal.virtual import MemoryStorage
from tests.player import Player

SAMPLES = Path(__file__).with_name("samples")


def console(saves):
    return Player(storage=MemoryStorage(saves), added=mount(SAMPLES.glob("*/")))


@pytest.fixture
def player():
    return console((SAMPLES / "released-saves.bin").read_bytes())


def test_a_view_that_uses_the_kits_insides_goes_on(player):
    player.resume("released_view")
    assert player["board"] == [".O.XX", "XO..X", ".XX.X", ".....", "X.X.."]
    assert player.shell.router.play.view.said == "13/1"


def test_it_is_still_fit_to_flash():
    folders = open_folders([SAMPLES / "released_view"])
    assert check(*folders, load_profile(DEFAULT), Effort(200)).findings == []


def test_a_saved_snake_opens_and_comes_back_after_half_an_hour(player):
    player.resume("snake")
    assert (player["moves"], player["board"][5]) == (1278, ".........XXX....")
    for _ in range(15):  # Round and round its row. A press keeps the console awake.
        player.press(RIGHT)
        player.wait(120_000)
    player.press(B)
    left, position = player.state(), vars(player.match.rules)
    assert left["moves"] > 13_000
    again = console(player.storage.read())
    again.resume("snake")
    assert (again["moves"], again["board"]) == (left["moves"], left["board"])
    dice = again.match.rules.random(32768)
    assert dice == position["_dice"].below(32768)
    again.press(DOWN)
    again.wait(1000)
    assert again.match.rules.dy == 1
