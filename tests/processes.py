"""Starts the firmware in another process, in place of a board."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.added_games import unchecked_drive
from boards.profile import DEFAULT, load_profile
from dotcade import ROOT
from dotcade.compiling import names_used
from dotcade.kit.folder import PACKAGE
from dotcade.micropython import interpreter, write_drive
from firmware.memory.heap import LARGE
from tests import needs

# A Pico has 145 KB, and a 64-bit MicroPython needs up to twice as much for the same objects.
HEAP_KB = 290
# About 20 more than the long evening fails in. Unlike a board, it keeps every game's names.
EVENING_HEAP_KB = 300


def lay_out_drive(profile, games, folder):
    """What `dotcade flash` would write, and the display that stands in for a panel."""
    files = unchecked_drive(profile, games)
    files["hal/framebuffer.py"] = (ROOT / "hal" / "framebuffer.py").read_bytes()
    paths = {path.removesuffix(".mpy").replace("/", ".") for path in files} | files.keys()
    files["names.txt"] = "\n".join(sorted(names_used(files) | paths)).encode()
    write_drive(files, folder)
    return folder


@contextmanager
def stand_in(profile_name=DEFAULT, drive=ROOT, heap_kb=2 * HEAP_KB, heap_size=LARGE):
    """Gives the process, whose `url` is its port. It is MicroPython where that is installed."""
    micropython = needs.program("micropython") if os.environ.get("CI") else None
    python = interpreter(micropython or shutil.which("micropython"), heap_kb, drive)
    profile = load_profile(profile_name)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    panel = profile.width, profile.height, profile.darkest, profile.mono
    lineup = json.dumps(profile.lineup if any(profile.lineup) else None)
    facts = port, profile.name, *panel, profile.speed, heap_size, lineup
    program = Path(__file__).parent / "hil" / "stand_in.py"
    added = sorted(path.name for path in (drive / PACKAGE).glob("*") if path.is_dir())
    command = [*python.command, str(program), *map(str, facts), *added]
    with subprocess.Popen(
        command, env=python.environment, cwd=drive, stdout=subprocess.PIPE
    ) as process:
        try:
            first = process.stdout.readline()
            assert first.strip() == b"listening", (first + process.stdout.read()).decode()
            process.port, process.url = port, f"socket://127.0.0.1:{port}"
            # pyserial pauses after closing a socket, for servers that need a while. This does not.
            with patch("serial.urlhandler.protocol_socket.time"):
                yield process
        finally:
            process.kill()
