"""Linked play on MicroPython, compiled as for a board, ends as it does on CPython."""

import subprocess
from pathlib import Path

import pytest

from boards.profile import load_profile
from dotcade.micropython import interpreter
from tests import needs
from tests.processes import HEAP_KB, lay_out_drive


def output_of(python):
    command = [*python.command, str(Path(__file__).with_name("two_consoles.py"))]
    return subprocess.check_output(command, env=python.environment, text=True).splitlines()


@pytest.mark.exhaustive
def test_whole_games(tmp_path):
    drive = lay_out_drive(load_profile("pico-hub75-link"), [], tmp_path)
    four, battleship, alike = found = output_of(
        interpreter(needs.program("micropython"), 2 * HEAP_KB, drive)
    )
    assert four == str([["over", 7, "first"]] * 2)
    assert (battleship.count("over"), alike) == (2, "True")
    assert found == output_of(interpreter(None, 0))
