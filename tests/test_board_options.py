"""The README's commands for the hardware tests, whose values are paths that exist."""

import subprocess
import sys

import pytest

from dotcade import ROOT


@pytest.mark.parametrize("options", [["--port"], ["--uf2", "--bootrom"]], ids=" ".join)
def test_a_path_outside_the_checkout_is_not_taken_for_a_test(options, tmp_path):
    (path := tmp_path / "given").touch()
    arguments = [word for option in options for word in (option, str(path))]
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    collected = [line for line in done.stdout.splitlines() if "::" in line]
    assert done.returncode == 0, done.stderr
    assert collected and all(line.startswith("tests/hil/") for line in collected)
