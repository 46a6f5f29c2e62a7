"""An error must be told when memory is at its shortest."""

import subprocess

from dotcade.micropython import interpreter
from firmware.screens.errors import describe
from tests import needs

LETTERS = 2000
WEIGH = f"""
import gc
from firmware.screens.errors import describe
error = MemoryError("x" * {LETTERS})
gc.collect()
gc.disable()
before = gc.mem_alloc()
report, _ = describe(error)
print(len(report), gc.mem_alloc() - before)
"""


def test_a_report_costs_a_few_copies_of_its_text():
    python = interpreter(needs.program("micropython"), 200)
    command = [*python.command, "-c", WEIGH]
    printed = subprocess.check_output(command, env=python.environment, text=True)
    length, allocated = map(int, printed.split())
    assert length > LETTERS
    assert allocated < 10 * LETTERS


def test_a_report_is_ascii_and_the_panel_keeps_the_letters():
    report, summary = describe(ValueError("ход 5"))
    assert report == "ValueError: ??? 5\n"
    assert summary == "ValueError: ход 5"
