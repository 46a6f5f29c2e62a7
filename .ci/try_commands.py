"""Runs every command of the Dotcade that is installed in the given bin folder, in this folder."""

import os
import shlex
import shutil
import struct
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from benchmarks.web import chromium, served
from dotcade.flashing import uf2
from tests.processes import stand_in

BIN = Path(sys.argv[1])
ENVIRONMENT = os.environ | {
    "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}",
    "PYTHONPATH": "",  # Nothing may come from the checkout.
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
}
FILES = {"battleship": ["dotcade"], "four": ["xvo"], "gomoku": ["psq", "sgf"]}
tried: set[str] = set()


def start(line: str) -> subprocess.Popen[str]:
    tried.add(line.split()[0])
    return subprocess.Popen(
        ["dotcade", *shlex.split(line)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=ENVIRONMENT,
        text=True,
    )


def run(line: str, typed: str = "", says: str = "", writes: str = "") -> str:
    with start(line) as process:
        said = process.communicate(typed)[0]
    if process.returncode or says not in said or not Path(writes).exists():
        sys.exit(f"Installed, `dotcade {line}` fails:\n{said}")
    return said


def keeps_going(*lines: str, until: Callable[[], bool]) -> None:
    """For commands that last until they are stopped, or for minutes."""
    processes = [start(line) for line in lines]
    for _ in range(10):  # A busy machine may be slow to start them.
        time.sleep(4)
        if until():
            break
    ended = [process.args for process in processes if process.poll() is not None]
    for process in processes:
        process.terminate()
        process.communicate()
    if ended:
        sys.exit(f"Installed, these end at once: {ended}")


def write_chip() -> None:
    """As much of a boot ROM and of CircuitPython as packing and the emulator look for."""
    Path("rom.bin").write_bytes((bytes(16) + b"Mu\1").ljust(16 << 10, b"\0"))
    drive = b"\7\0CP" + struct.pack("<III", 0x10000000, 1 << 20, 1 << 20)
    program = drive + b"raspberry_pi_pico\0Adafruit CircuitPython 9.2.8 on"
    Path("cp.uf2").write_bytes(uf2.encode({0x10000000: program.ljust(256, b"\0")}, 0xE48BFF56))


def try_commands() -> None:
    for game, suffixes in FILES.items():
        steps = [f"start {game} mode=computer level=hard", "press a", "settle", f"shot {game}.png"]
        steps += ['expect screen "game"', "expect error null"]
        run("run - --seed 1", "\n".join(steps + [f"save {game}.{one}" for one in suffixes]))
    run("print gomoku.sgf -o game.pdf", writes="game.pdf")
    run("review gomoku.sgf -o review.pdf", writes="review.pdf")
    run("brain", "START 20\nBEGIN\nEND\n", says="OK")
    run("match 'pbrain-dotcade --level easy' 'dotcade brain --level easy' --size 5 --games 1")
    run("boards pico-hub75 -o wiring.svg", writes="wiring.svg")
    run("screens screens.png --panel 16x16 --language ru --only title", writes="screens.png")
    # Without MicroPython, as most have it: so short a run takes loading a module for a leak.
    with patch.dict(ENVIRONMENT, PATH=str(BIN)):
        run("soak --events 100")
    run("new mine")
    run("check mine")
    Path("drive").mkdir()
    run("flash --board pico-hub75 --drive drive --add mine", writes="drive/dotcade_games/mine")
    write_chip()
    run("pack --uf2 cp.uf2 -o console.uf2", writes="console.uf2")
    run("emulate --uf2 cp.uf2 --bootrom rom.bin --seconds 0")
    saves = Path("data/saves.bin")
    keeps_going(
        "play gomoku.psq --data data",
        "prove",
        until=lambda: saves.exists() and b"game:gomoku" in saves.read_bytes(),
    )
    run("saves --data data", says="game:gomoku")
    with stand_in() as board:
        run(f"restore data/saves.bin --port {board.url}")
        run(f"backup backup.bin --port {board.url}", writes="backup.bin")
        run(f"checkup --port {board.url} --unattended", says="0 failed", writes="checkup-1.txt")
    run("web -o site")
    listed = run("--help").partition("Commands:\n")[2].splitlines()
    if untried := {line.split()[0] for line in listed} - tried:
        sys.exit(f"Add these commands to {__file__}: {untried}")


def try_site() -> None:
    site = {path.name: path.read_bytes() for path in Path("site").iterdir()}
    with served(site) as url, chromium(shutil.which("chromium") or "chromium") as browser:
        for name in [f"{game}.{suffix}" for game in FILES for suffix in FILES[game]]:
            with browser.new_page() as page:
                page.goto(url)
                page.wait_for_selector("[data-screen=title]")
                page.set_input_files("#file", name)
                page.wait_for_selector("[data-screen=game]")


try_commands()
try_site()
print(f"Installed from a wheel, {len(tried) - 1} commands work, and the site opens each format.")
