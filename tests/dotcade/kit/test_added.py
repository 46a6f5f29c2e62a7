import gc
import sys
import time

import pytest

from boards.profile import DEFAULT, load_profile
from dotcade.errors import UserError
from dotcade.flashing.contents import console_with_games
from dotcade.kit.added import files_for_drive, mount
from dotcade.kit.explainer import explain_mistakes
from dotcade.kit.folder import open_folders
from dotcade.kit.reloader import Reloader
from dotcade.kit.testing import Player
from hal.buttons import RIGHT, A, B
from simulator.headless import headless
from tests.dotcade.kit.games import COUNTER, PLAY_LINE, playing, snake_after, write_game
from tests.effort import brief_checks

PROFILE = load_profile(DEFAULT)


class Window:
    """The part of the simulator's loop that reloads."""

    def __init__(self, folder, presses=3, **options):
        self.folder = folder
        self.remote = headless(PROFILE, 1, added=mount([folder]))
        explain_mistakes(self.remote.shell)
        self.reloader = Reloader([folder], look_every_s=0, **options)
        self.reloads = []
        self.remote.after_frame = self._poll
        self.remote.start(folder.name)
        for button in (A, RIGHT) * presses:
            self.remote.press(button)

    def _poll(self):
        self.reloads += filter(None, [self.reloader.poll(self.remote.shell)])

    def save(self, source, file="game.py"):
        (self.folder / file).write_text(source)
        self.remote.wait(300)
        return self.remote.state()


@pytest.fixture
def folder(tmp_path):
    with brief_checks():
        yield write_game(tmp_path / "counter")
    gc.collect()  # Ends the watchdogs, which would otherwise watch later tests.


def test_a_reload_keeps_the_match_even_for_a_quick_edit_of_the_same_length(folder):
    window = Window(folder)
    for step in (2, 3):
        state = window.save(COUNTER.replace("+= 1", f"+= {step}"))
        assert (state["screen"], state["moves"]) == ("game", 3)
        assert "".join(state["board"]).count("X") == 3 * step
    assert window.reloads == ["counter"] * 2
    assert not (folder / "__pycache__").exists()


def test_refused_moves_are_cut_and_come_back_until_another_is_made(folder):
    window = Window(folder)
    strict = COUNTER.replace("move < 25", "move != 1")
    assert window.save(strict)["moves"] == 1
    assert window.save(COUNTER)["moves"] == 3
    window.save(strict)
    window.remote.press(A)
    assert window.save(COUNTER)["moves"] == 2


@pytest.mark.parametrize(
    ("source", "error"),
    [
        (playing("if"), f"game.py:{PLAY_LINE}\nSyntaxError"),
        (playing("1 / 0"), f"game.py:{PLAY_LINE}\nZeroDivisionError"),
        (playing("import nothing_of_the_kind"), f"game.py:{PLAY_LINE}\nModuleNotFoundError"),
        (COUNTER.replace("count = 0", "count = int('x')"), "game.py:5\nValueError"),
        (playing("while True: self.count += 1"), f"game.py:{PLAY_LINE}\nEndlessLoopError"),
        (COUNTER.replace("int(cell <", "7 + int(cell <"), "game.py:14\nMistake: look() gave 8"),
        (COUNTER + "CounterView.looks = ('red',)", "game.py:14\nMistake: `looks` holds 'red'"),
        (COUNTER.replace("GAME", "game"), "game.py:1\nMistake: the console looks for GAME"),
    ],
    ids=["syntax", "exception", "import", "start", "endless", "look", "looks", "no GAME"],
)
def test_an_error_shows_its_line_and_the_next_save_brings_the_match_back(folder, source, error):
    window = Window(folder, patience_s=0.5)
    state = window.save(source)
    assert state["screen"] == "error"
    assert state["error"].startswith(error)
    state = window.save(COUNTER)
    assert (state["screen"], state["moves"]) == ("game", 3)


def test_time_spent_outside_the_game_is_no_endless_loop(folder):
    window = Window(folder, patience_s=0.1)
    time.sleep(0.3)
    assert window.save(COUNTER + "\n")["screen"] == "game"


def test_a_game_that_was_broken_from_the_start_opens_once_mended(folder):
    window = Window(write_game(folder, "oops("), presses=0)
    assert window.remote.state()["error"].startswith("game.py:1\nSyntaxError")
    assert window.save(COUNTER)["screen"] == "game"


def test_other_files_reload_too_even_one_that_is_written_later(folder):
    window = Window(folder)
    source = "from .steps import STEP\n" + COUNTER.replace("+= 1", "+= STEP")
    assert window.save(source)["screen"] == "error"
    assert window.save("STEP = 1 +", "steps.py")["error"].startswith("steps.py:1\n")
    assert window.save("STEP = 1", "steps.py")["board"][0] == "XXX.."
    assert window.save("STEP = 0", "steps.py")["board"][0] == "....."


def test_only_a_finished_change_to_the_game_reloads(folder):
    window = Window(folder)
    window.save("print()", "tool.py")
    (folder / "game.py").unlink()
    window.remote.wait(300)
    window.save(COUNTER)
    assert window.reloads == []


def test_another_games_match_is_left_alone(folder):
    window = Window(folder)
    window.remote.start("four")
    assert window.save(COUNTER + "\n")["game"] == "four"


def test_a_paused_real_time_game_stays_paused(tmp_path):
    window = Window(write_game(tmp_path / "snake", snake_after(1)), presses=0)
    window.remote.wait(1500)
    window.remote.press(B)
    moves = window.remote.state()["moves"]
    state = window.save(snake_after(2))
    assert (state["screen"], state["moves"]) == ("pause", moves)


def test_a_mount_names_each_game_once_in_a_boards_order(tmp_path):
    zebra, ant = write_game(tmp_path / "zebra"), write_game(tmp_path / "Ant Hill")
    names = ["ant_hill", "zebra"]
    assert mount([zebra, ant, zebra / ".." / "zebra"]) == names
    assert str(tmp_path) not in sys.path


def test_bad_folders_are_refused(tmp_path):
    with pytest.raises(UserError, match=r"has no game\.py"):
        mount([tmp_path])
    with pytest.raises(UserError, match="is not a folder"):
        mount([tmp_path / "absent"])
    with pytest.raises(UserError, match="would both be named a_b"):
        mount([write_game(tmp_path / "a-b"), write_game(tmp_path / "a b")])


def test_a_drive_gets_the_games_own_files_and_no_others(folder):
    source = 'from .parts.steps import STEP\nopen(__file__.replace("game.py", "map.txt")).close()\n'
    write_game(folder, source + COUNTER, base="ONE = 1", make_levels="import PIL")
    write_game(folder / "parts", "", steps="from .. import base\nSTEP = base.ONE")
    for file in ("map.txt", "shot.png", ".notes.txt"):
        (folder / file).write_text("data")
    own = ["__init__.py", "base.py", "game.py", "map.txt", "parts/steps.py"]
    expected = ["dotcade_games/__init__.py"] + [f"dotcade_games/counter/{file}" for file in own]
    assert sorted(files_for_drive([folder], PROFILE)) == expected


def test_a_file_from_windows_reaches_the_board_as_plain_text(folder):
    (folder / "game.py").write_text(COUNTER, encoding="utf-8-sig", newline="\r\n")
    assert Player(folder).state["screen"] == "game"
    assert open_folders([folder])[0].board_files()["game.py"] == COUNTER.encode()


def test_a_long_file_is_refused_only_as_source(folder, capsys, monkeypatch):
    long = write_game(folder, COUNTER + "x = 1\n" * 1000)
    files = files_for_drive([long], PROFILE)
    assert "warning: too long to go on a board as source" in capsys.readouterr().err
    monkeypatch.setattr("dotcade.kit.added.files_for_drive", lambda *_: files)
    with pytest.raises(UserError, match=r"counter/game\.py is too long to go on a board as source"):
        console_with_games(PROFILE, [long], compiled=False)


def test_flash_stops_for_a_fault_and_only_warns_of_slowness(folder, capsys):
    with pytest.raises(UserError, match="would fail on the board"):
        files_for_drive([write_game(folder, playing("import enum", "1 / 0"))], PROFILE)
    assert f"game.py:{PLAY_LINE}: enum" in capsys.readouterr().err
    slow = write_game(folder, playing("for _ in range(12_000): pass"))
    assert "dotcade_games/counter/game.py" in files_for_drive([slow], PROFILE)
    assert f"game.py:{PLAY_LINE}: a frame" in capsys.readouterr().err
