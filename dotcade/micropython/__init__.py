"""Runs board code on a computer's MicroPython.

The other modules here stand in for those that CircuitPython has and MicroPython lacks.
"""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dotcade import ROOT
from dotcade.compiling import mpy

STAND_INS = Path(__file__).parent


class Interpreter(NamedTuple):
    command: list[str]  # A program's path and arguments go after this.
    environment: dict[str, str]


def interpreter(micropython: str | None, heap_kb: int, root: Path = ROOT) -> Interpreter:
    """Without `micropython`, this Python. `root` holds the firmware and hal."""
    if not micropython:
        return Interpreter([sys.executable, "-u"], os.environ | {"PYTHONPATH": str(root)})
    path = os.pathsep.join(map(str, (root, STAND_INS)))
    return Interpreter(
        [micropython, "-X", f"heapsize={heap_kb}k"], os.environ | {"MICROPYPATH": path}
    )


def write_drive(files: Mapping[str, bytes], root: Path) -> None:
    """Lay a board's files out as a `root` for MicroPython, which wants its own first byte."""
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(mpy.MICROPYTHON + data[1:] if path.endswith(".mpy") else data)
