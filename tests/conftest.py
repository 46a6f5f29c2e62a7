import gc
import importlib
import os
import sys
from collections import defaultdict
from itertools import count
from pathlib import Path

import pytest

from firmware.memory import modules
from firmware.memory.lifetimes import CONSOLE
from tests.importing import keep_code

keep_code()


def pytest_addoption(parser):
    board = parser.getgroup("board", "running tests/hil, and nothing else, on a board")
    board.addoption("--port", help="The board at this device or pyserial URL.")
    board.addoption("--uf2", type=Path, help="An emulated Pico, with this CircuitPython.")
    board.addoption("--bootrom", type=Path, help="The emulated Pico's boot ROM.")
    board.addoption("--board", help="The build that the emulated Pico runs.")
    board.addoption("--add", type=Path, action="append", default=[], help="A game to add to it.")
    board.addoption("--source", action="store_true", help="Its source, rather than compiled files.")
    board.addoption("--seed", type=int, help="Of the long evening.")
    board.addoption("--nvm", type=Path, help="The emulated Pico's nvm at the start.")
    board.addoption(
        "--take-heap", type=int, default=0, metavar="KB", help="Heap that the emulated Pico lacks."
    )


def pytest_configure(config):
    for_emulator = ("--uf2", "--bootrom", "--board", "--add", "--source", "--nvm", "--take-heap")
    given = [option for option in for_emulator if config.getoption(option)]
    if given and config.getoption("--port"):
        raise pytest.UsageError(f"{given[0]} is for the emulated Pico, so leave out --port")
    config.emulates = bool(given)
    if config.args_source == config.ArgsSource.TESTPATHS:
        if config.getoption("--port") or config.emulates:
            config.args = [str(config.rootpath / "tests" / "hil")]
        else:
            config.option.markexpr = config.option.markexpr or "not exhaustive"


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a browser or a board's stand-in."""
    workers = yield
    return workers if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else workers + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    counts = defaultdict(count)
    for item in items:
        sampled = item.get_closest_marker("sampled")
        if sampled and next(counts[item.function]) % sampled.kwargs["every"]:
            item.add_marker("exhaustive")


def pytest_collection_finish():
    """Spares the collector the tests themselves, and most of its passes over a build's trees."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def pico_images(pytestconfig):
    """CircuitPython and the boot ROM, for an emulated Pico."""
    if not pytestconfig.emulates:
        pytest.skip("needs --uf2 and --bootrom")
    return pytestconfig.getoption("--uf2"), pytestconfig.getoption("--bootrom")


@pytest.fixture
def nothing_loaded():
    """As on a board, no test has imported any of these before the console does."""
    late = ("firmware.games.", "firmware.screens.", "firmware.host.")
    aside = {n: m for n, m in sys.modules.items() if n.startswith(late) and n[-5:] != ".play"}
    for name in aside:
        modules._drop(name)
    yield
    for lifetime in range(CONSOLE):
        modules.end(lifetime)
    sys.modules.update(aside)
    for name, module in aside.items():
        parent, _, child = name.rpartition(".")
        setattr(importlib.import_module(parent), child, module)
