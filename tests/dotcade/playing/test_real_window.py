"""The real program on a real X server, worked by real key and mouse events."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from boards.profile import load_profile
from dotcade.files import read_game, write_game
from dotcade.link import connect
from firmware.model.record import Record
from firmware.saves.store import Store
from hal.buttons import RIGHT, A
from hal.drivers.file_storage import FileStorage
from simulator.case import Case
from simulator.tools import Tool
from tests import needs
from tests.commands import dotcade
from tests.processes import stand_in

PROFILE = load_profile("pico-hub75")


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


@pytest.fixture(scope="module")
def display():
    needs.program("xdotool")
    options = "-displayfd 1 -screen 0 1400x1000x24 -nolisten tcp -noreset"
    command = [needs.program("Xvfb"), *options.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Player:
    def __init__(self, display, arguments):
        self.display = display
        self.environment = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "none-such",
            "PATH": f"{Path('bin').absolute()}{os.pathsep}{os.environ['PATH']}",
            "XDG_CURRENT_DESKTOP": "",
            "DESKTOP_SESSION": "",
            "XDG_DATA_HOME": str(Path("home").absolute()),
        }
        command = [sys.executable, "-m", "dotcade", *arguments]
        self.process = subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE)

    def find_window(self):
        assert self.process.poll() is None, self.process.stderr.read().decode()
        self.window = self.x("search", "--onlyvisible", "--pid", self.process.pid)
        return self.window

    def x(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        return done.stdout.strip()

    def keys(self, keys):
        self.x("key", "--delay", 30, *keys.split())

    def geometry(self):
        lines = self.x("getwindowgeometry", "--shell", self.window).split()
        values = dict(line.split("=") for line in lines)
        return [int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")]

    def case(self):
        return Case(tuple(self.geometry()[2:]), PROFILE, tuple(Tool))

    def click(self, position):
        self.x("mousemove", "--window", self.window, *position, "click", 1)

    def seen(self, rect):
        x, y, *_ = self.geometry()
        rect = rect.move(x, y)
        return ImageGrab.grab((*rect.topleft, *rect.bottomright), xdisplay=self.display)

    def brightest(self, rect):
        return max(most for _, most in self.seen(rect).getextrema())

    def title(self):
        return self.x("getwindowname", self.window)

    def finish(self):
        """What it printed."""
        _, printed = self.process.communicate(timeout=30)
        assert self.process.returncode == 0, printed.decode()
        return printed.decode()


@pytest.fixture
def play(display, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def start(*arguments):
        player = Player(display, arguments)
        stack.enter_context(player.process)
        stack.callback(player.process.kill)
        eventually(player.find_window)
        eventually(lambda: player.find_window() and player.brightest(player.case().panel) > 200)
        player.x("windowfocus", "--sync", player.window)
        return player

    with ExitStack() as stack:
        yield start


def kept_moves(game):
    record = Store(FileStorage("home/dotcade")).load(f"game:{game}")
    return record.moves if record else None


def test_a_game_by_keyboard_from_the_title_replays_from_its_recording(play):
    player = play()
    player.keys("F8 F9 space k Tab Right Return Return Down Return")
    eventually(lambda: kept_moves("four") == [])
    player.keys("Return Up Return Down Left Return Up Return Down Left Return Up Return")
    eventually(lambda: len(kept_moves("four")) == 6)
    player.keys("Down Right Right Right Return")
    eventually(lambda: kept_moves("four") is None)
    player.keys("ctrl+q")
    assert player.finish().count("silent") == 1
    [script], [gif] = Path().glob("*.txt"), Path().glob("*.gif")
    assert 'expect result "first"' in script.read_text()
    assert dotcade("run", script) == (0, "", "")
    with Image.open(gif) as image:
        assert image.n_frames > 10


def test_the_mouse_plays_in_a_resized_window(play):
    player = play("--game", "battleship")
    player.x("windowmove", player.window, 0, 0, "windowsize", "--sync", player.window, 1380, 950)
    case = player.case()
    assert case.scale == 20
    eventually(lambda: player.brightest(case.places[A]) > 200)
    player.click((case.panel.x + 14 * 20 + 10, case.panel.y + 8 * 20 + 10))
    eventually(lambda: kept_moves("battleship") == [24])
    player.click(case.places[RIGHT].center)
    player.click(case.places[A].center)
    eventually(lambda: kept_moves("battleship") == [24, 25])
    player.click(case.places[Tool.SCREENSHOT].center)
    eventually(lambda: list(Path().glob("*.png")))
    player.process.terminate()
    player.finish()


def test_files_through_a_dialog_and_the_question_on_closing(play):
    write_game("old.dotcade", Record("four", moves=[0, 1]))
    dialog = Path("bin/zenity")
    dialog.parent.mkdir()
    dialog.write_text('#!/bin/sh\necho "$PWD/new one"\n')
    dialog.chmod(0o755)
    player = play("play", "old.dotcade")
    eventually(lambda: player.title() == "old.dotcade - Dotcade")
    player.keys("ctrl+shift+s")
    eventually(lambda: player.title() == "new one.dotcade - Dotcade")
    player.keys("Down Return")
    eventually(lambda: player.title().startswith("*"))
    player.keys("ctrl+q")
    eventually(lambda: player.brightest(player.case().places[A]) < 100)
    player.keys("Return")
    player.finish()
    assert (len(read_game("old.dotcade").moves), len(read_game("new one.dotcade").moves)) == (2, 3)


def test_the_window_shows_and_steers_a_board(play):
    with stand_in() as board:
        player = play("--port", board.url)
        panel = player.case().panel
        player.keys("Return Return Return Return")  # To the first shot of battleship.
        sea = panel.clip(panel.move(-panel.width // 2, 0))
        eventually(lambda: min(player.seen(sea).resize((4, 4)).getchannel("B").tobytes()) > 50)
        player.keys("ctrl+q")
        player.finish()
        with connect(board.url) as connected:
            assert b"game:battleship" in connected.saves()
        player = play("--port", board.url)
        board.kill()
        _, printed = player.process.communicate(timeout=30)
    assert player.process.returncode == 1
    assert board.url in printed.decode().splitlines()[-1]
    assert b"Traceback" not in printed
