import importlib
import runpy
import sys

import pytest

from boards.profile import load_profile
from dotcade import ROOT
from firmware.model.rng import SEEDS
from hal.serial import Serial
from tests.stand_ins.circuitpython import Machine


@pytest.fixture
def pico():
    with Machine("raspberry_pi_pico").running() as machine:
        yield machine


@pytest.fixture
def boot(pico):
    return importlib.import_module("boards.boot")


def test_seeds_vary_and_are_small(boot):
    seeds = {boot.entropy() for _ in range(50)}
    assert len(seeds) > 40 and all(0 <= seed < SEEDS for seed in seeds)


def test_added_games_are_the_folders_that_are_not_clutter(boot, tmp_path):
    games = tmp_path / "dotcade_games"
    boot.GAMES_FOLDER = str(games)
    assert boot.added_games() == []
    for folder in ("snake", "pong", ".Trashes", "__pycache__"):
        (games / folder).mkdir(parents=True)
    for file in ("__init__.py", "._snake", "Thumbs.db"):
        (games / file).touch()
    assert boot.added_games() == ["pong", "snake"]


def test_it_starts_when_the_owners_boot_py_has_turned_the_console_off(pico):
    sys.modules["usb_cdc"].console = None
    assert type(pico.boot(load_profile("pico-hub75")).serial) is Serial


@pytest.mark.parametrize(
    ("reason", "resets"), [("BROWNOUT", 1), ("HARD_FAULT", 0), ("WATCHDOG", 0)]
)
def test_safe_mode_restarts_after_a_brown_out_only(pico, reason, resets):
    pico.runtime.safe_mode_reason = reason
    runpy.run_path(str(ROOT / "boards/safemode.py"))
    assert pico.resets == resets
