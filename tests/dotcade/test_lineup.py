"""A profile's [console] section, through each command that it serves."""

import json
import zlib

import pytest

from boards.profile import ProfileError
from dotcade.flashing.image import drive_files
from dotcade.web import site
from tests.commands import dotcade, output_of, refusal
from tests.profiles import own_profile


@pytest.fixture
def board(tmp_path):
    def board(section):
        return own_profile(tmp_path, "pico-hub75", f"[console]\n{section}").source

    return board


@pytest.fixture
def states(tmp_path, board):
    def states(section, steps):
        script = tmp_path / "script.txt"
        script.write_text(steps.replace("; ", "\n"))
        out = output_of("run", script, "--board", board(section), "--data", tmp_path / "data")
        return [json.loads(line) for line in out.splitlines()]

    return states


def test_the_menu_has_the_games_in_their_order(states):
    seen = states('games = ["gomoku", "rally", "four"]', "press a; " + "state; press right; " * 5)
    assert [one["selected"] for one in seen] == ["gomoku", "rally", "four", "settings", "gomoku"]


def test_power_on_begins_the_game_or_continues_it(states):
    (new,) = states('start = "gomoku"', "state; press a; settle")
    (again,) = states('start = "gomoku"', "state")
    assert (new["screen"], new["game"], new["moves"], again["moves"]) == ("game", "gomoku", 0, 2)


def test_power_on_does_not_play_out_an_unfinished_action_game(states):
    states('start = "blocks"', "press a; press left; wait 2000")
    (state,) = states('start = "blocks"', "wait 5000; state")
    assert (state["screen"], state["game"]) == ("pause", "blocks")


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ('games = ["gomuko"]', "console.games: no game is named 'gomuko'; choose from battleship,"),
        ('idle = "Blocks"', "console.idle: no game is named 'Blocks'; choose from battleship,"),
    ],
)
@pytest.mark.parametrize("command", ["play", "flash --drive {}/drive", "web -o {}/site"])
def test_a_wrong_name_is_refused_with_the_right_ones(tmp_path, board, section, words, command):
    arguments = [word.format(tmp_path) for word in command.split()]
    assert words in refusal(*arguments, "--board", board(section))


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ('games = ["four"]\nstart = "gomoku"', "start: cannot be 'gomoku'; choose from four"),
        ('games = ["four", "four"]', "'four' is there twice"),
        ("games = []", "must be a list of names"),
        ('game = ["four"]', "did you mean games?"),
        ('[buzzer]\nidle = "four"', r"belongs under \[console\]"),
    ],
)
def test_a_section_that_cannot_be_right_is_refused(board, section, words):
    with pytest.raises(ProfileError, match=words):
        board(section)


def test_the_saves_of_a_game_that_is_left_out_stay(states):
    states("", "start four mode=computer; press a; settle")
    states('games = ["gomoku"]', "start gomoku; press a; settle")
    assert states("", "resume four; state")[0]["moves"] == 2


def test_a_drive_has_only_the_games_that_are_named(tmp_path, board):
    drive, flash = tmp_path / "drive", ["flash", "--source", "--drive", tmp_path / "drive"]
    path = tmp_path / "large.toml"
    path.write_text('base = "matrixportal-s3"\n[console]\ngames = ["four"]')
    (drive / "dotcade_games/old").mkdir(parents=True)
    (drive / "dotcade_games/old/game.py").write_text("# Copied by hand.")
    status, out, err = dotcade(*flash, "--board", path, "--add", "rally")
    assert (status, "rally is left out" in err, "old is left out" in out) == (0, True, True)
    assert [game.parent.name for game in drive.glob("*/**/game.py")].count("four") == 1
    assert {game.relative_to(drive).parts[0] for game in drive.rglob("game.py")} == {
        "firmware",
        "dotcade_backup",
    }
    assert not list(drive.glob("firmware/games/gomoku/*"))
    assert "LINEUP = (('four',), '', '')" in (drive / "boards/settings.py").read_text()


@pytest.mark.exhaustive
def test_a_console_with_no_built_in_game_compiles(tmp_path):
    profile = own_profile(tmp_path, "pico-hub75", '[console]\ngames = ["rally"]')
    assert not [path for path in drive_files(profile, compiled=True) if "gomoku/" in path]


def test_a_site_of_one_game_bears_its_name_and_keeps_its_saves(tmp_path, monkeypatch):
    for name in ("micropython.mjs", "micropython.wasm"):
        (tmp_path / name).touch()
    monkeypatch.setattr(site, "package_folder", lambda *_: tmp_path)
    files = site.site_files(own_profile(tmp_path, "pico-hub75", '[console]\ngames = ["four"]'))
    bundle = json.loads(zlib.decompress(files[site.BUNDLE]))
    assert b"<title>Four in a row</title>" in files[site.INDEX]
    assert (bundle["games"], bundle["added"], bundle["name"]) == (["four"], [], "Dotcade")
    assert "gomoku" in bundle["ownGames"]
    assert "firmware/games/gomoku/opponent.py" not in bundle["files"]
