"""The command's refusals, and its loop on a clock of our own."""

import signal
import sys
from types import SimpleNamespace

import pygame
import pytest

from boards.profile import load_profile
from dotcade.playing import cabinet, hardware
from dotcade.playing.session import FAST_WORK, Session
from hal.buttons import LEFT, UP, A
from hal.console import Console
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer
from hal.virtual_input import VirtualButtons
from tests.commands import dotcade, refusal
from tests.windows import unseen  # noqa: F401

PICO = load_profile("pico-hub75")


@pytest.fixture(autouse=True)
def contained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("dotcade.options.user_data_path", lambda *_, **__: tmp_path / "home")
    before = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, before)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "nothing.psq"], "nothing.psq: cannot be read"),
        (["nothing.psq", "--seed", "1"], "nothing.psq: cannot be read"),
        (["play", "notes.txt"], "not a game file"),
        (["--game", "gomuku"], "did you mean gomoku"),
        (["--board", "pico"], "neither a built-in board"),
        (["--add", "nowhere"], "nowhere"),
        (["play", "a.psq", "--game", "four"], "--game cannot be used with FILE"),
        (["--port", "loop://", "--seed", "1"], "--seed cannot be used with --port"),
        (["--hardware", "--pace"], "--pace cannot be used with --hardware"),
        (["--hardware"], "Raspberry Pi's profile"),
    ],
)
def test_a_mistake_is_refused_before_any_window(arguments, cause, monkeypatch):
    monkeypatch.delattr(cabinet, "Window")
    assert cause in refusal(*arguments)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_without_a_display_it_points_to_run(monkeypatch, tmp_path, capfd):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    pygame.display.quit()
    assert "`dotcade run`" in refusal()
    assert capfd.readouterr().err == ""


def test_pace_is_the_boards_own(tmp_path):
    assert Session(PICO, 1, tmp_path).shell.work_per_frame == FAST_WORK
    assert 0.5 < Session(PICO, 1, tmp_path, pace=True).shell.work_per_frame / (PICO.speed / 50) < 1


@pytest.mark.parametrize(("stall", "lost"), [(0, 0), (0.15, 0), (5, 5)])
def test_the_loop_makes_up_only_short_stalls(unseen, monkeypatch, stall, lost):  # noqa: F811
    clock = SimpleNamespace(now=0.0, frames=0)

    def sleep(seconds):
        clock.now += seconds + 0.003  # Sleeping always takes a little too long.

    def run_frame():
        clock.frames += 1
        clock.now += stall * (clock.frames == 10)
        loop.running = clock.frames < 100

    monkeypatch.setattr(cabinet, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    with cabinet.Cabinet(PICO, ()) as loop:
        loop.run(SimpleNamespace(run_frame=run_frame, pixels=lambda: (bytes(2048), (0,))))
    assert clock.now == pytest.approx(2 + lost, abs=0.03)


def test_being_terminated_on_hardware_puts_the_panel_out(monkeypatch, tmp_path):
    display, buzzer, folders = Framebuffer(16, 16), VirtualBuzzer(), []
    display.deinit = lambda: display.set_palette(())
    clock = SimpleNamespace(now=lambda: 0, sleep=lambda ms: signal.raise_signal(signal.SIGTERM))

    def build_console(profile, folder):
        folders.append(folder)
        return Console(display, buzzer, VirtualButtons(), clock, MemoryStorage(), Serial(), 10**6)

    monkeypatch.setattr(hardware, "build_console", build_console)
    assert dotcade("play", "--hardware", "--board", "pi-ws2812") == (0, "", "")
    assert (display.shows, display.palette, buzzer.hertz) == (1, (), 0)
    assert folders == [tmp_path / "home"]


def test_on_hardware_no_game_is_unpacked_before_root_is_given_up(monkeypatch):
    order = []

    def build_console(profile, folder):
        order.append("leave root")
        return Console(Framebuffer(16, 16), VirtualBuzzer(), VirtualButtons(), None, None, None, 1)

    monkeypatch.setattr(hardware, "build_console", build_console)
    monkeypatch.setattr(hardware, "run", lambda *_, **__: None)
    monkeypatch.setattr("dotcade.kit.folder.unpacked", lambda path: order.append("unpack") or path)
    assert dotcade("play", "--hardware", "--board", "pi-hub75", "--add", "rally") == (0, "", "")
    assert order[:2] == ["leave root", "unpack"]


@pytest.mark.parametrize("game", ["four", "gomoku"])
def test_pace_changes_the_time_and_not_the_moves(tmp_path, game):
    def played(pace):
        session = Session(PICO, 1, tmp_path / str(pace), pace=pace)
        session.remote.start(game, "computer", "hard")
        thinking = []
        session.remote.after_frame = lambda: thinking.append(session.shell.thinking())
        for button in (A, LEFT, LEFT, A, UP, UP, A, LEFT, A):
            session.remote.press(button)
            session.remote.settle()
        return session.record().moves, sum(thinking)

    (moves, frames), (paced_moves, paced_frames) = played(False), played(True)
    assert moves == paced_moves
    assert frames < paced_frames
