"""A game with many short words, which a board's table of names keeps until a restart."""

import subprocess

from boards.profile import DEFAULT, load_profile
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.kit.folder import open_folders
from dotcade.micropython import interpreter
from firmware.memory.heap import SMALL
from tests import needs
from tests.dotcade.kit.games import COUNTER, write_game
from tests.processes import HEAP_KB, lay_out_drive

VISIT_EACH_GAME = f"""
import sys
from firmware import loop
from hal.console import Console
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer
from hal.virtual_input import VirtualButtons, VirtualClock

class Host(Serial):
    def read(self):
        if not buttons.events:
            print("still playing")
            sys.exit()
        return ""

    def write(self, text):
        print(text)

LEFT, A, B, size = 2, 4, 5, {SMALL}
buttons = VirtualButtons()
buttons.events = [A, LEFT, LEFT, A, B] + [LEFT] * 20
parts = VirtualBuzzer(), buttons, VirtualClock(), MemoryStorage(), Host()
console = Console(Framebuffer(16, 16), *parts, 200_000)
loop.run(console, 1, ["words"], ("", 0, 0), size)
print("restarting")
"""


def game_with(count, folder):
    words = [f"w{number}x" for number in range(count)]
    return write_game(folder / "words", f"{COUNTER}WORDS = {words}\n")


def after_leaving(game, folder):
    drive = lay_out_drive(load_profile(DEFAULT), [game], folder / "drive")
    python = interpreter(needs.program("micropython"), HEAP_KB, drive)
    command = [*python.command, "-c", VISIT_EACH_GAME]
    done = subprocess.run(
        command, cwd=drive, env=python.environment, text=True, capture_output=True
    )
    return (done.stdout + done.stderr).strip()


def findings(game):
    return check(open_folders([game])[0], load_profile(DEFAULT), Effort(frames=600)).findings


def test_check_refuses_more_names_than_a_board_can_remember(tmp_path):
    (finding,) = findings(game_with(1500, tmp_path))
    assert not finding.slow and "different names and short strings" in finding.message


def test_a_game_of_ordinary_size_passes_and_a_restart_forgets_its_names(tmp_path):
    game = game_with(200, tmp_path)
    assert findings(game) == []
    assert after_leaving(game, tmp_path) == "restarting"
