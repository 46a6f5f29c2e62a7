import subprocess
import sys

import pytest

from dotcade import ROOT
from tests.released.names import still_works


def test_every_released_name_is_where_it_was_and_takes_the_same_arguments():
    command = [sys.executable, "-m", "tests.released.names"]
    assert subprocess.check_output(command, cwd=ROOT, text=True).splitlines() == []


@pytest.mark.parametrize("entry", ["Gone", "Rng.gone()", "Rng.below()", "Rng.below(most)"])
def test_a_change_is_noticed(entry):
    assert still_works("firmware.rng", "Rng.below(limit)")
    assert not still_works("firmware.rng", entry)
