"""A program of one's own: under a script, in the window, on a drive and on a Pi."""

import json
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import boards
from boards.profile import load_profile
from dotcade.playing.cabinet import Cabinet
from dotcade.playing.program import Running
from dotcade.programs.process import Process
from dotcade.programs.program import Program
from dotcade.scripts.program import ProgramTarget
from hal.buttons import A
from simulator.pico import EmulatedPico
from tests.commands import output_of, refusal
from tests.stand_ins.raspberry_pi import RaspberryPi
from tests.windows import unseen  # noqa: F401

PICO = load_profile("pico-hub75")
BLOCK = Path(__file__).parent / "samples" / "block.py"
OPEN = "from boards import open_console\nconsole = open_console()\n"


@pytest.fixture
def program(tmp_path):
    def program(text, name="mine.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return program


@pytest.fixture
def run(tmp_path):
    def run(file, steps, *options, fails=False):
        (tmp_path / "script.txt").write_text(steps.replace("; ", "\n"))
        return output_of("run", tmp_path / "script.txt", "--program", file, *options, fails=fails)

    return run


def test_it_moves_and_sounds_in_virtual_time():
    with closing(Process(Program.at(BLOCK), PICO, 1, None)) as process:
        target = ProgramTarget(process)
        target.wait(400)
        assert target.pixels()[0][12 * 64 : 13 * 64] == bytes(10) + b"\1" * 8 + bytes(46)
        target.press(A)
        assert (set(target.pixels()[0]), target.tone()) == ({0, 2}, 440)


def test_what_leaves_a_small_panel_is_cut(run):
    state = json.loads(run(BLOCK, "wait 200; state", "--board", "pico-ws2812-16"))
    assert (state["screen"], state["error"]) == ("program", None)


@pytest.mark.parametrize(("asked", "heard"), [(261.63, 262), (5, 40), (100_000, 8000), (-1, 0)])
def test_any_pitch_is_one_that_a_board_takes(program, run, asked, heard):
    file = program(f"{OPEN}console.buzzer.tone({asked})\nconsole.clock.sleep(100)")
    assert json.loads(run(file, "wait 20; state"))["tone"] == heard


@pytest.mark.parametrize(
    "loop",
    [
        "while time.monotonic() < 2: pass",
        "time.sleep(2)",
        "for _ in range(201): console.display.show()",
        "for _ in range(42_000): console.buttons.poll()",
    ],
)
def test_time_passes_in_any_ordinary_loop(program, run, loop):
    file = program(f"{OPEN}import time\n{loop}\n")
    run(file, 'wait 1900; expect screen "program"; wait 200; expect screen "ended"')


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("console.clock.sleep(50)\nimport other", "other.py:2: ZeroDivisionError"),
        ("console.display.fill_rect(0, 0, 1, 1, 9)", "mine.py:3: ValueError: colour 9 is not in"),
        ("console.buzzer.tone('C4')", "mine.py:3: TypeError"),
        ("x = (", "mine.py:3: SyntaxError"),
        ("while True: pass", "mine.py:3: this loop never sleeps"),
    ],
)
def test_a_mistake_fails_the_script_and_names_its_line(program, run, text, words, monkeypatch):
    monkeypatch.setattr("dotcade.scripts.program.PATIENCE_S", 0.1)
    program("\n1 / 0", "other.py")
    assert words in run(program(OPEN + text), "wait 100", fails=True)


def test_what_only_the_console_can_do_is_refused(run):
    assert "line 2: a program has no `start`" in run(BLOCK, "wait 20; start four", fails=True)
    assert "--add cannot be used" in refusal("play", "--program", BLOCK, "--add", "rally")
    assert "takes a .py file" in refusal("play", "--program", BLOCK.parent)


def test_its_storage_lies_beside_the_saves(program, run, tmp_path):
    data = "--data", tmp_path / "data"
    (tmp_path / "game.txt").write_text("start four\npress a")
    output_of("run", tmp_path / "game.txt", *data)
    file = program(OPEN + "console.storage.replace([console.storage.read(), b'ab'])")
    for _ in range(2):
        run(file, "wait 20", *data)
    run(program(OPEN + "assert console.storage.read() == b'abab'"), "wait 20", *data)
    assert "four, 1 move" in output_of("saves", *data)


@pytest.mark.usefixtures("unseen")
def test_the_window_outlives_a_loop_and_an_error_and_reloads(program, tmp_path, monkeypatch):
    monkeypatch.setattr("dotcade.playing.program.PATIENCE_S", 0.3)
    own = Program.at(program(OPEN + "while True: pass"))
    start = partial(Process, own, PICO, 1, None)
    with Cabinet(PICO, ()) as cabinet, closing(Running(cabinet, own, start, PICO, tmp_path)) as ran:

        def until(came):
            deadline = time.monotonic() + 20
            while not came():
                assert time.monotonic() < deadline, cabinet.window.look.status
                ran.run_frame()
                time.sleep(0.01)

        until(lambda: "mine.py:3: this loop never" in cabinet.window.look.status)
        program(OPEN + "\nnothing")
        until(lambda: "mine.py:4: NameError" in cabinet.window.look.status)
        program(BLOCK.read_text())
        until(lambda: 1 in ran.pixels()[0])
        ran.push(A)
        until(lambda: 2 in ran.pixels()[0])


def files_in(drive):
    return {
        p.relative_to(drive).as_posix(): p.read_bytes() for p in drive.rglob("*") if p.is_file()
    }


def test_flashing_it_over_the_console_and_back_loses_nothing(program, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    drive = tmp_path / "drive"
    flash = partial(output_of, "flash", "--source", "--board", "matrixportal-s3", "--drive", drive)
    flash()
    for name in ("notes.txt", "helper.py", "lib/both.py", "dotcade_games/own/game.py"):
        (drive / name).parent.mkdir(exist_ok=True, parents=True)
        (drive / name).write_text("# The owner's.")
    (drive / "dotcade.sav").write_bytes((drive / "dotcade.sav").read_bytes()[:-5] + b"saves")
    before = files_in(drive)

    for name in ("helper.py", "lib/shelf.py", "words.txt", "unused.py"):
        program("", name)
    program("# The owner's.", "lib/both.py")
    file = program(f"{OPEN}import both, helper, shelf\nopen('words.txt')\n")
    flash("--program", file)
    during = files_in(drive)
    assert during["code.py"] == file.read_bytes()
    assert {"helper.py", "lib/shelf.py", "words.txt"} <= during.keys()
    assert not {"unused.py", "firmware/loop.py"} & during.keys()

    flash()
    after = files_in(drive)
    after["helper.py"] = after.pop("dotcade_backup/1/helper.py")
    del before["dotcade.json"], after["dotcade.json"]
    assert after == before

    (drive / "only.py").write_text(OPEN + "import helper")
    (drive / "helper.py").write_text("# There is no other copy.")
    flash("--program", drive / "only.py")
    flash()
    assert (drive / "helper.py").read_text() == "# There is no other copy."


@pytest.mark.skipif(sys.platform != "linux", reason="Blinka's Pi support needs Linux")
def test_it_runs_on_a_pi_through_blinka(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(boards, "opened", None)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    pi = RaspberryPi(tmp_path, "RASPBERRY_PI_4B")

    def sleep(clock, ms):
        if len(set(map(bytes, pi.transfers))) > 5:
            raise SystemExit

    monkeypatch.setattr("hal.drivers.system_clock.SystemClock.sleep", sleep)
    with pi.running():
        output_of("play", "--hardware", "--board", "pi-ws2812", "--program", BLOCK, "--data", ".")
    assert (len(pi.transfers) > 5, pi.claimed) == (True, set())


def test_it_runs_on_the_emulated_pico(pico_images):
    with EmulatedPico(*pico_images, program=Program.at(BLOCK), running=False) as pico:
        assert pico.wait_for("Dotcade: starting")
        pico.wait(1500)
        pico.press("a", 200)
        lit = [colour for _, colour in pico.picture().getcolors() if any(colour)]
        assert lit and all(red > green for red, green, _ in lit)
        pico.press("a", 200)
        assert [round(note.hz, -1) for note in pico.notes()] == [440]
