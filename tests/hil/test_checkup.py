"""The tests of `dotcade checkup` that need nobody."""

import pytest

from dotcade.checkup.unattended import TESTS


@pytest.mark.parametrize("name", [name for name in TESTS if name != "heap"])  # test_heap.py has it.
def test_it_passes(board, name):
    assert TESTS[name](board)
