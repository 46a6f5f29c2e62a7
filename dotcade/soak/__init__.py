"""Runs the monkey in another interpreter, and judges its report."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dotcade import ROOT
from dotcade.micropython import interpreter

PANELS = ((16, 16), (32, 32), (64, 32), (64, 64))
HEAP_KB = 600
# Tables that have grown do not shrink, and the collector may keep a dead block that the C stack
# seems to point to. The smallest leak, 32 bytes, passes this after 128 repeats.
GROWTH_ALLOWED = 4096

_MONKEY = Path(__file__).with_name("monkey.py")


class SoakError(Exception):
    """A fault in the firmware. The message ends with its traceback."""


class Report(NamedTuple):
    events: int
    restarts: int
    wraps: int
    screens: list[str]
    finished: dict[str, int]
    growth: int | None  # Of the heap, in bytes; only MicroPython tells.


def soak(
    panel: tuple[int, int],
    events: int,
    seed: int,
    micropython: str | None,
    heap_kb: int = HEAP_KB,
    advance: Callable[[int], None] = lambda events: None,
    root: Path = ROOT,
) -> Report:
    """Without `micropython`, this Python runs it. `root` holds the firmware and hal."""
    python = interpreter(micropython, heap_kb, root)
    done, said = 0, []
    with subprocess.Popen(
        [*python.command, str(_MONKEY), *map(str, (*panel, events, seed))],
        env=python.environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as monkey:
        assert monkey.stdout
        for line in monkey.stdout:
            if line.strip().isdecimal():
                advance(int(line) - done)
                done = int(line)
            else:
                said.append(line)
    if monkey.returncode:
        raise SoakError(f"failed at event {done}:\n{''.join(said).rstrip()}")
    report = Report(**json.loads(said[-1]))
    if (report.growth or 0) > GROWTH_ALLOWED:
        raise SoakError(f"the heap grew by {report.growth} bytes")
    return report
