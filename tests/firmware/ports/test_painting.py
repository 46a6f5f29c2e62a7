"""A game with a PNG, a camera and maps is painted and stored alike on every Python."""

import pytest

from boards.profile import load_profile
from dotcade import ROOT
from dotcade.compiling import compile_games, names_used
from dotcade.flashing.image import START_FILE, drive_files
from dotcade.kit.folder import PACKAGE, open_folders
from dotcade.micropython import STAND_INS, interpreter, write_drive
from simulator.pico import EmulatedPico
from tests import needs
from tests.firmware.ports.test_ports import HERE, STACK_WORDS
from tests.firmware.ports.test_resuming import SAMPLES, output_of

PROGRAM = HERE / "painting.py"
FILES = {
    f"{PACKAGE}/hop/{file}": data
    for file, data in open_folders([SAMPLES / "hop"])[0].board_files().items()
} | {f"{PACKAGE}/__init__.py": b""}


@pytest.fixture
def wanted(tmp_path):
    write_drive(FILES, tmp_path / "games")
    python = interpreter(None, 0)
    lines = output_of([*python.command, PROGRAM, tmp_path / "games"], python.environment)
    assert lines[0] == lines[1] and len(set(lines[0].split())) == 6 and lines[3].endswith("True")
    return lines


def test_on_the_page(wanted, tmp_path):
    page = needs.program("node"), HERE / "wasm.mjs", STACK_WORDS, ROOT, STAND_INS
    assert output_of([*page, PROGRAM, tmp_path / "games"], None) == wanted


def test_with_a_picos_bitmaptools(pico_images, wanted):
    files = compile_games(FILES) | {START_FILE: PROGRAM.read_bytes()}
    console = drive_files(load_profile("pico-ws2812-16"), compiled=True, keep=names_used(files))
    with EmulatedPico(*pico_images, files=console | files, running=False, top_speed=None) as pico:
        pico.wait_for("Code done", 30_000)
        printed = pico.printed()
    found = [line[line.index("= ") :] for line in printed.splitlines() if "= " in line]
    assert found == wanted, printed
