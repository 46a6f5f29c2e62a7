"""The examples as the commands offer them, and docs/action-games.md. Each has tests of its own."""

import inspect
import re
import runpy

import pytest
from click.testing import CliRunner

from boards.profile import DEFAULT, load_profile
from dotcade import ROOT
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.commands import new, run
from dotcade.kit.folder import EXAMPLES, open_folders
from dotcade.kit.reloader import Reloader
from dotcade.kit.testing import Player
from firmware import action
from firmware.action.scene import Scene
from firmware.action.world import Pad
from firmware.model.match import SHORT
from tests.dotcade.kit.games import PROBE, write_game
from tests.effort import exhaustive

PAGE = (ROOT / "docs" / "action-games.md").read_text(encoding="utf-8")
FIRST_STEP, SECOND_STEP, TEST = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("name", [exhaustive(n) if n == "checkers" else n for n in EXAMPLES])
def test_an_example_is_a_short_start_that_is_fit_for_a_board(tmp_path, name):
    folder = tmp_path / "mine"
    assert CliRunner().invoke(new.command, [str(folder), "--from", name]).exit_code == 0
    assert (folder / "game.py").read_text().count("\n") <= 150
    assert (folder / "tests" / "test_game.py").is_file()
    report = check(*open_folders([folder]), load_profile(DEFAULT), Effort(3000))
    assert report.lines() == []
    assert report.play.finished


def test_a_script_starts_an_example_by_its_name():
    script = 'start rally mode=friend\nwait 1000\nexpect game "rally"'
    assert CliRunner().invoke(run.command, ["-"], input=script).exit_code == 0


def test_a_folder_comes_before_the_example_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path / "blocks")
    assert Player("blocks").rules.count == 0


def test_the_tutorials_own_test_passes(tmp_path):
    namespace = {"__file__": str(write_game(tmp_path / "catch", FIRST_STEP) / "tests" / "test.py")}
    exec(TEST, namespace)
    namespace["test_the_cat_runs_to_the_left_edge"]()


def test_the_tutorials_cat_walks_jumps_and_catches(tmp_path):
    player = Player(write_game(tmp_path / "catch", FIRST_STEP))
    player.do("hold left 2000")
    assert (player.rules.x, player.rules.facing) == (0, -1)

    source = FIRST_STEP[: FIRST_STEP.index("class Catch")] + SECOND_STEP
    player = Player(write_game(tmp_path / "catch", source))
    player.do("wait 600", "push a", "wait 200", "release a")
    assert player.rules.y == 6
    player.rules.x = player.rules.fish_x
    player.wait(30_000)
    assert player.rules.score > 0
    assert player.state["screen"] == "over"
    assert runpy.run_path(str(tmp_path / "catch" / "game.py"))["GAME"].size == (32, 16)


def test_the_reference_names_the_whole_api():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    classes = action.World, action.Sprite, Scene, Pad
    members = {name for kind in classes for name in vars(kind) if not name.startswith("_")}
    assert {*action.__all__, *inspect.signature(action.ActionGame).parameters, *members} <= words


def test_an_edit_goes_on_from_a_long_matchs_position(tmp_path):
    folder = write_game(tmp_path / "probe", PROBE)
    player, reloader = Player(folder), Reloader([folder], look_every_s=0)
    player.wait(40 * SHORT + 2000)
    ticks = player.rules.ticks
    write_game(folder, PROBE.replace("self.ticks = ", "self.lives = self.ticks = "))
    while not reloader.poll(player.remote.shell):
        pass
    player.wait(200)
    assert (player.rules.ticks, player.rules.lives) == (ticks, 0)
