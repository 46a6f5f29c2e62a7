"""These tests run on the board at --port, or else on the firmware in another process."""

import os
from contextlib import ExitStack

import pytest

from dotcade.link import LinkError, connect
from tests.processes import stand_in


@pytest.fixture(scope="package")
def board(pytestconfig):
    """Whatever the tests do, the board's own saves have to be the same afterwards."""
    port = pytestconfig.getoption("--port")
    if port and "PYTEST_XDIST_WORKER" in os.environ:
        pytest.fail("a board takes one test at a time; leave out -n", pytrace=False)
    with ExitStack() as stack:
        try:
            board = stack.enter_context(connect(port or stack.enter_context(stand_in()).url))
        except LinkError as error:
            if port:
                pytest.exit(str(error), returncode=1)
            raise
        before = board.saves()
        yield board
        if board.saves() != before:
            board.restore(before)
            pytest.fail("the board's saves were changed, and have been put back")


@pytest.fixture(scope="package", autouse=True)
def link_size(board):
    """Measured before any test replaces the console."""
    return board.link_size()


@pytest.fixture
def weighable(board):
    if board.free() is None:
        pytest.skip("only CircuitPython and MicroPython tell their free heap")
