"""`dotcade checkup`, against a process that stands in for a board."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from dotcade import ROOT, __version__
from dotcade.checkup import unattended, walk
from dotcade.commands.checkup import command
from dotcade.link import connect
from tests.commands import refusal
from tests.processes import stand_in
from tests.profiles import own_profile

SAVES = (ROOT / "tests/firmware/saves/samples/version-3.bin").read_bytes().rstrip(b"\xff")


@pytest.fixture(scope="module")
def port():
    with stand_in("pico-ws2812-8") as process:
        with connect(process.url) as board:
            board.restore(SAVES)
        yield process.url


@pytest.fixture
def checkup(port, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*tests, typed=""):
        only = [word for test in tests for word in ("--only", test)]
        return CliRunner().invoke(command, ["--port", port, *only], input=typed)

    return run


def saves_of(port):
    with connect(port) as board:
        return board.saves()


def test_the_report_has_versions_and_timings_and_replaces_no_file(checkup, port):
    Path("checkup-1.txt").write_text("mine")
    done = checkup("start", "storage driver", "colours", "corners", typed="Red\ng\n?\nb\ns\n")
    report = Path("checkup-2.txt").read_text()
    assert done.exit_code == 0 and report.strip() == done.stdout.strip()
    assert report.startswith(f"Dotcade {__version__}, Python 3") and "the title" in report
    assert "pico-ws2812-8 (8x8 WS2812" in report and "3 passed, 0 failed, 1 skipped" in report
    assert "\n###....." in done.stderr  # The first corner, as it should look.
    assert (Path("checkup-1.txt").read_text(), saves_of(port)) == ("mine", SAVES)
    assert list(Path().glob("*.bin")) == []


def test_what_is_wrong_fails_with_its_cure(checkup, monkeypatch):
    monkeypatch.setattr(walk, "PRESS_MS", 0)
    done = checkup("colours", "corners", "buttons", typed="g\nr\nb\nn\n")
    assert "failed: colours, corners, buttons" in str(done.exception)
    for cure in ('colour_order = "RGB"', "turned, mirrored", "up gives nothing"):
        assert cure in done.stdout


def test_a_board_that_plays_otherwise_than_the_simulator_fails(checkup, monkeypatch):
    rehearsal = unattended.Rehearsal
    monkeypatch.setattr(unattended, "Rehearsal", lambda profile, seed: rehearsal(profile, seed + 1))
    assert "unlike the simulator" in checkup("battleship").stdout


@pytest.mark.parametrize("typed", ["y\n", ""], ids=["the plug stays in", "Ctrl-D"])
def test_the_saves_come_back_however_it_ends(checkup, port, monkeypatch, typed):
    monkeypatch.setattr(walk, "PLUG_SECONDS", 0)
    done = checkup("pulled plug", typed=typed)
    assert ("kept its power" if typed else "1 not reached") in done.stdout
    assert saves_of(port) == SAVES


def test_a_board_that_is_lost_leaves_a_report_and_its_saves_in_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with stand_in("pico-ws2812-8") as process:
        with connect(process.url) as board:
            board.restore(SAVES)
        monkeypatch.setitem(unattended.TESTS, "start", lambda board: (process.kill(), board.free()))
        done = CliRunner().invoke(command, ["--port", process.url])
    assert "lost the board" in done.stdout and "16 not reached" in done.stdout
    assert "dotcade restore replaced-1.bin" in done.stderr
    assert Path("replaced-1.bin").read_bytes() == SAVES


@pytest.mark.parametrize("section", ['start = "four"\nidle = "four"', 'start = "gomoku"'])
def test_the_game_that_a_console_starts_with_fails_no_test(tmp_path, section):
    profile = own_profile(tmp_path, "pico-ws2812-16", f"[console]\n{section}")
    with stand_in(profile.source) as process, connect(process.url) as board:
        assert "as in the simulator" in unattended.TESTS["battleship"](board)
        with board.timed(1) as target:
            assert target.state()["screen"] == "title"


def test_a_raspberry_pi_is_told_of_the_self_test():
    assert "self-test" in refusal("checkup", "--board", "pi-ws2812")


@pytest.mark.exhaustive
def test_the_emulated_pico_is_its_own_witness(pico_images, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    only = [word for test in walk.TESTS for word in ("--only", test)]
    uf2, bootrom = map(str, pico_images)
    done = CliRunner().invoke(command, ["--uf2", uf2, "--bootrom", bootrom, *only])
    assert "5 passed, 0 failed" in done.stdout, done.output
