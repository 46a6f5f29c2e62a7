"""Runs board code on a computer's MicroPython.

The other modules here stand in for those that CircuitPython has and MicroPython lacks.
"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from dotcade import ROOT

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
