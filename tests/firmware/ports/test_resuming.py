"""A game that walks its sets and dicts reaches the same positions on every Python."""

import subprocess

from dotcade import ROOT
from dotcade.kit.folder import PACKAGE, open_folders
from dotcade.micropython import STAND_INS, interpreter, write_drive
from tests import needs
from tests.firmware.ports.test_ports import HERE, STACK_WORDS
from tests.processes import HEAP_KB

SAMPLES = ROOT / "tests" / "dotcade" / "kit" / "samples"


def output_of(command, environment):
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip().splitlines()


def test_with_any_hash_seed_on_micropython_and_on_the_page(tmp_path):
    files = {f"{PACKAGE}/__init__.py": b""}
    for game in open_folders([SAMPLES / name for name in ("invaders", "words", "walker")]):
        files |= {f"{PACKAGE}/{game.name}/{f}": data for f, data in game.board_files().items()}
    write_drive(files, tmp_path / "games")
    program = HERE / "resuming.py", tmp_path / "games"
    python = interpreter(None, 0)
    wanted, other = (
        output_of([*python.command, *program], python.environment | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert other == wanted
    assert [line.split()[-1] for line in wanted] == ["True"] * 9
    assert [line.split()[1] for line in wanted[::4]] == ["0", "4", "24"]
    python = interpreter(needs.program("micropython"), HEAP_KB)
    assert output_of([*python.command, *program], python.environment) == wanted
    page = needs.program("node"), HERE / "wasm.mjs", STACK_WORDS, ROOT, STAND_INS
    assert output_of([*page, *program], None) == wanted
