"""Starts the firmware in another process, in place of a board."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from boards.profile import DEFAULT, load_profile
from dotcade.micropython import interpreter
from tests import needs

# A Pico has 145 KB, and a 64-bit MicroPython needs up to twice as much for the same objects.
HEAP_KB = 290


@contextmanager
def stand_in(profile_name=DEFAULT):
    """Gives the process, whose `url` is its port. It is MicroPython where that is installed."""
    micropython = needs.program("micropython") if os.environ.get("CI") else None
    python = interpreter(micropython or shutil.which("micropython"), HEAP_KB)
    profile = load_profile(profile_name)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    facts = port, profile.name, profile.width, profile.height, profile.darkest, profile.speed
    program = Path(__file__).parent / "hil" / "stand_in.py"
    command = [*python.command, str(program), *map(str, facts)]
    with subprocess.Popen(command, env=python.environment, stdout=subprocess.PIPE) as process:
        try:
            first = process.stdout.readline()
            assert first.strip() == b"listening", (first + process.stdout.read()).decode()
            process.port, process.url = port, f"socket://127.0.0.1:{port}"
            yield process
        finally:
            process.kill()
