"""These tests run on the board at --port, on an emulated Pico, or else on a stand-in process."""

import os
import shutil
from contextlib import ExitStack

import pytest

from benchmarks.added_games import unchecked_drive, write_games
from boards.profile import DEFAULT
from dotcade.errors import UserError
from dotcade.link import connect
from dotcade.options import profile_named
from simulator.pico import STARTED_MS, EmulatedPico
from tests.processes import EVENING_HEAP_KB, lay_out_drive, stand_in


def _stand_in(folders):
    if not shutil.which("micropython"):
        return stand_in()
    profile = profile_named(DEFAULT)
    games = write_games(profile, folders.mktemp("games"))
    drive = lay_out_drive(profile, games, folders.mktemp("drive"))
    return stand_in(drive=drive, heap_kb=EVENING_HEAP_KB)


@pytest.fixture(scope="package")
def pico(pytestconfig, tmp_path_factory):
    """The emulated Pico that `board` is, or None."""
    option = pytestconfig.getoption
    with ExitStack() as stack:
        pico = None
        if pytestconfig.emulates:
            try:
                profile = profile_named(option("--board") or DEFAULT)
                games = option("--add") or write_games(profile, tmp_path_factory.mktemp("games"))
                own = option("--add") or option("--source")
                pico = EmulatedPico(
                    option("--uf2"),
                    option("--bootrom"),
                    profile,
                    None if own else unchecked_drive(profile, games),
                    games=games,
                    source=option("--source"),
                    nvm=option("--nvm").read_bytes() if option("--nvm") else b"",
                    take_heap_kb=option("--take-heap"),
                    top_speed=None,
                )
                stack.enter_context(pico)
            except (UserError, OSError) as error:
                pytest.exit(str(error), returncode=1)
            pico.wait(STARTED_MS)
        yield pico


@pytest.fixture(scope="package")
def board(pytestconfig, pico, tmp_path_factory):
    """Whatever the tests do, the board's own saves have to be the same afterwards."""
    port = pytestconfig.getoption("--port")
    if port and "PYTEST_XDIST_WORKER" in os.environ:
        pytest.fail("a board takes one test at a time; leave out -n", pytrace=False)
    with ExitStack() as stack:
        try:
            url = (
                pico.port if pico else port or stack.enter_context(_stand_in(tmp_path_factory)).url
            )
            board = stack.enter_context(connect(url, pico and pico.profile))
        except UserError as error:
            if port:
                pytest.exit(str(error), returncode=1)
            raise
        before = board.saves()
        yield board
        if board.saves() != before:
            board.restore(before)
            pytest.fail("the board's saves were changed, and have been put back")


@pytest.fixture(scope="package", autouse=True)
def host_size(board):
    """Measured before any test replaces the console."""
    return board.host_size()


@pytest.fixture
def weighable(board):
    if board.free() is None:
        pytest.skip("only CircuitPython and MicroPython tell their free heap")
