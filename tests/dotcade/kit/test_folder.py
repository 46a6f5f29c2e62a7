"""A game reads its text files and finds its libraries alike, on the desktop and on a board."""

import subprocess

import pytest

from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.compiling import compile_games
from dotcade.kit.folder import PACKAGE, open_folders
from dotcade.kit.testing import Player
from dotcade.micropython import interpreter, write_drive
from tests import needs
from tests.dotcade.kit.games import COUNTER, write_game

LEVEL = "..#\n#ы.\n"
READS = """
for mode in "r", "rb":
    with open(__file__.replace("game.py", "level.txt"), mode) as file:
        print([len(line) for line in file])
print(open(__file__.replace("game.py", "raw.bin"), "rb").read())
"""
IMPORTS = """
import math, adafruit_ticks
import maths.deep
import maths.deep as deep
from maths import twice
if math: import maths.deep
print(adafruit_ticks.PERIOD, maths.deep.HALF, deep is maths.deep, twice(math.floor(2.5)))
"""
LIBRARIES = {
    "adafruit_ticks.py": "from micropython import const\nPERIOD = const(8)\n",
    "maths/__init__.py": "from maths.deep import twice\n",
    "maths/deep.py": "import adafruit_ticks as t\nHALF = t.PERIOD // 2\ntwice = lambda n: 2 * n\n",
    "math.py": "1 / 0",  # A board's own comes first.
    "unused.py": "import pygame",
}


def with_libraries(folder, libraries):
    for name, text in libraries.items():
        (folder / "lib" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "lib" / name).write_text(text)
    return folder


def printed_on_board(game, drive):
    (folder,) = open_folders([game])
    files = {f"{PACKAGE}/{folder.name}/{file}": data for file, data in folder.board_files().items()}
    write_drive(compile_games(files), drive)
    python = interpreter(needs.program("micropython"), 400)
    program = f"import sys; sys.path.append({str(drive)!r}); import {folder.package}.game"
    return subprocess.check_output(
        [*python.command, "-c", program], env=python.environment, text=True
    )


def findings(game):
    return check(*open_folders([game]), load_profile(DEFAULT), Effort(150)).findings


@pytest.mark.parametrize(
    ("ending", "encoding"),
    [
        ("\n", "utf-8"),
        ("\r\n", "utf-8"),
        ("\r", "utf-8"),
        ("\r\n", "utf-8-sig"),
        ("\r\n", "utf-16"),
    ],
)
def test_a_text_file_as_editors_save_it(tmp_path, capsys, ending, encoding):
    game = write_game(tmp_path / "maze", COUNTER + READS)
    (game / "level.txt").write_bytes(LEVEL.replace("\n", ending).encode(encoding))
    (game / "raw.bin").write_bytes(b"\r\n")
    Player(game)
    wanted = "[4, 4]\n[4, 5]\nb'\\r\\n'\n"
    assert capsys.readouterr().out == wanted == printed_on_board(game, tmp_path / "drive")


def test_libraries_go_with_the_game_that_imports_them(tmp_path, capsys):
    game = with_libraries(write_game(tmp_path / "ticks", COUNTER + IMPORTS), LIBRARIES)
    Player(game)
    assert capsys.readouterr().out == "8 4 True 4\n" == printed_on_board(game, tmp_path / "drive")
    assert findings(game) == []
    assert not {"lib/unused.py", "lib/math.py"} & open_folders([game])[0].board_files().keys()


@pytest.mark.parametrize(
    ("libraries", "file", "words"),
    [
        ({}, "game.py", "in a lib folder beside game.py"),
        ({"adafruit_ticks.mpy": "C"}, "game.py", "use the library's .py files"),
        ({"adafruit_ticks/__init__.mpy": "C"}, "game.py", "use the library's .py files"),
        ({"adafruit_ticks.py": "import enum"}, "lib/adafruit_ticks.py", "enum is not a module"),
    ],
)
def test_a_library_that_cannot_run_everywhere_is_named(tmp_path, libraries, file, words):
    game = write_game(tmp_path / "ticks", "import adafruit_ticks\n" + COUNTER)
    (finding,) = findings(with_libraries(game, libraries))
    assert finding[:2] == (file, 1)
    assert words in finding.message
