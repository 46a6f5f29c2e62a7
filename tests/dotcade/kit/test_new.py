import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.commands.new import command
from dotcade.errors import UserError
from dotcade.kit.starter import write_starter
from dotcade.kit.testing import Player
from firmware.screens.menu import icon_frames
from tests.effort import exhaustive

PANELS = ["pico-ws2812-16", "pico-ws2812-32", "pico-hub75", "pico2-hub75-64"]


def new(path):
    return CliRunner().invoke(command, ["--", str(path)], catch_exceptions=False).output


def solve(player):
    """Presses the cells that the shuffle flipped, found by trying each set of three."""
    rules = player.rules
    for cells in ((a, b, c) for a in range(25) for b in range(a + 1) for c in range(b + 1)):
        before = list(rules.lit)
        for cell in cells:
            rules.flip(cell)
        solved, rules.lit = not any(rules.lit), before
        if solved:
            for cell in cells:
                if not rules.result:
                    player.do(f"goto {cell % 5} {cell // 5}", "press a")
            return


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("my-game", "my_game"),
        ("My Game", "my_game"),
        ("2048", "2048"),
        ("class", "class"),
        ("Bob's Café v1.2", "bobs_cafe_v1_2"),
        ("_hidden", "hidden"),
        ("-x", "x"),
        ("sixteen_letters1", "sixteen_letters1"),
    ],
)
def test_a_folder_gives_a_name_that_plays_and_saves(tmp_path, folder, name):
    assert f"--game {name}\n" in new(tmp_path / folder)
    player = Player(tmp_path / folder)
    player.do("press a", "press b", f"resume {name}", "expect moves 1", f'expect game "{name}"')


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        ("four", "already in the menu"),
        ("Settings", "already in the menu"),
        ("змейка", "Latin"),
        ("змейка2", "Latin"),
        ("+++", "Latin"),
        ("seventeen_letters", "longer than 16"),
    ],
)
def test_a_folder_that_gives_no_name_is_refused_and_not_made(tmp_path, folder, cause):
    with pytest.raises(UserError, match=cause):
        new(tmp_path / folder)
    assert not any(tmp_path.iterdir())


def test_the_present_folder_names_the_game(tmp_path, monkeypatch):
    (tmp_path / "pong").mkdir()
    monkeypatch.chdir(tmp_path / "pong")
    Path("notes.md").write_text("mine")
    output = new(".")
    assert "--game pong" in output
    assert "cd " not in output
    assert Path("notes.md").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_quotes_stay_text_in_the_advice(tmp_path):
    folder = tmp_path / "a \"b\" 'c' $d"
    (line,) = [line for line in new(folder).splitlines() if "Go there:" in line]
    assert shlex.split(line)[2:] == ["cd", str(folder)]
    assert Player(folder).state["game"] == "a_b_c_d"


@pytest.mark.parametrize("mine", ["game.py", "__init__.py", "tests/test_game.py", "tests"])
def test_nothing_is_overwritten_or_half_written(tmp_path, mine):
    file = tmp_path / "pong" / mine
    file.parent.mkdir(parents=True)
    file.write_text("mine")
    with pytest.raises(UserError, match="name a new folder"):
        new(tmp_path / "pong")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [file]
    assert file.read_text() == "mine"


@pytest.mark.parametrize("folder", ["my-game", "numbers"])
def test_its_own_tests_pass(tmp_path, folder):
    path = write_starter(tmp_path / folder).path
    run = subprocess.run([sys.executable, "-m", "pytest"], cwd=path, capture_output=True, text=True)
    assert "2 passed" in run.stdout


@pytest.mark.parametrize("effort", [Effort(2000), exhaustive(Effort())], ids=["brief", "thorough"])
def test_it_is_short_has_an_icon_and_passes_the_check(tmp_path, effort):
    folder = write_starter(tmp_path / "pong")
    assert sum(source.count(b"\n") for source in folder.modules().values()) <= 80
    namespace = {}
    exec(folder.modules()["__init__.py"], namespace)
    assert len(icon_frames(namespace["ICON"])) == 2
    report = check(folder, load_profile(DEFAULT), effort)
    assert report.findings == []
    assert report.play.moves > 100


@pytest.mark.parametrize("board", PANELS)
def test_the_shell_gives_it_undo_saves_and_scores(tmp_path, board):
    player = Player(write_starter(tmp_path / "pong").path, board)
    start = player.state["board"]
    player.press("a")
    moved = player.state["board"]
    assert moved != start
    player.do("press b", 'expect screen "pause"', "resume pong")
    assert player.state["board"] == moved
    player.press("extra")
    assert player.state["board"] == start

    player.do("start pong")
    solve(player)
    player.do("wait 2500", 'expect screen "over"', 'expect result "first"')
    assert player.remote.shell.arcade.current().scores().best == player.rules.presses


def test_a_failure_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(path, *arguments, opening=Path.open, **named):
        if path.name == "test_game.py":
            raise OSError("the disk is full")
        return opening(path, *arguments, **named)

    (tmp_path / "notes.txt").write_text("mine")
    monkeypatch.setattr(Path, "open", full)
    for folder in tmp_path / "games" / "mine", tmp_path / "." / "x" / ".." / "y":
        with pytest.raises(OSError, match="full"):
            write_starter(folder)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
