"""Linked play on MicroPython, compiled as for a board, ends as it does on CPython."""

import subprocess
from pathlib import Path

import pytest

from boards.profile import load_profile
from dotcade import ROOT
from dotcade.compiling import names_used
from dotcade.flashing.image import drive_files
from dotcade.micropython import interpreter, write_drive
from tests import needs
from tests.processes import HEAP_KB

PROGRAM = Path(__file__).with_name("two_consoles.py")


def output_of(python):
    command = [*python.command, str(PROGRAM)]
    return subprocess.check_output(command, env=python.environment, text=True).splitlines()


@pytest.mark.exhaustive
def test_whole_games(tmp_path):
    keep = names_used({PROGRAM.name: PROGRAM.read_bytes()})
    files = drive_files(load_profile("pico-hub75-link"), compiled=True, keep=keep)
    files["hal/framebuffer.py"] = (ROOT / "hal/framebuffer.py").read_bytes()
    write_drive(files, tmp_path)
    four, battleship, alike = found = output_of(
        interpreter(needs.program("micropython"), 2 * HEAP_KB, tmp_path)
    )
    assert four == str([["over", 7, "first"]] * 2)
    assert (battleship.count("over"), alike) == (2, "True")
    assert found == output_of(interpreter(None, 0))
