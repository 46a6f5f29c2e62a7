"""The window's CPU time: a full frame beside RGBMatrixEmulator's, and the cost of idling.

It opens real windows, so it needs a display, and `pip install RGBMatrixEmulator`.
"""

import contextlib
import importlib.util
import json
import multiprocessing
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path

import psutil
import pygame
from PIL import Image

from boards.profile import DEFAULT, load_profile
from dotcade import ROOT
from dotcade.cli import main as dotcade
from firmware.ui.palette import BRIGHTEST, palette
from simulator.window import NoDisplayError, Window, start_video

WIDTH, HEIGHT, SCALE = 64, 32, 14
ROUNDS, FRAMES = 9, 60
IDLE_S = 10
PALETTE = palette(BRIGHTEST, 16, 1, 5, 0)
_A, _RIGHT = pygame.K_RETURN, pygame.K_RIGHT
# A board, the keys that lead from its title to the scene, and the seconds to wait after them.
SCENES: dict[str, tuple[str, list[int], int]] = {
    "the title": (DEFAULT, [], 3),
    "the animated menu": (DEFAULT, [_A], 3),
    "the menu of a 32x32 panel, whose text scrolls": ("pico-ws2812-32", [_A], 3),
    "a game of gomoku": (DEFAULT, [_A, _RIGHT, _RIGHT, _A, _A, _A], 3),
    "the demonstration, where the computer plays itself": (DEFAULT, [], 32),
}


def noise() -> list[bytes]:
    """The worst case: every LED is lit, and nearly every one changes in every frame."""
    choose, lit = random.Random(1).choices, range(1, len(PALETTE))
    return [bytes(choose(lit, k=WIDTH * HEIGHT)) for _ in range(FRAMES)]


def dotcade_painter() -> Callable[[int], None]:
    window, frames = Window(load_profile(DEFAULT)), noise()
    if window.case.scale != SCALE:
        sys.exit("the screen is too small for a panel of 896x448")

    def paint(index: int) -> None:
        window.take_input()
        window.show(frames[index], PALETTE)

    return paint


def emulator_painter() -> Callable[[int], None]:
    start_video()  # With the same SDL settings as our own window.
    emulator = importlib.import_module("RGBMatrixEmulator")
    options = emulator.RGBMatrixOptions()
    options.cols, options.rows = WIDTH, HEIGHT
    matrix = emulator.RGBMatrix(options=options)
    canvas = matrix.CreateFrameCanvas()
    images = [Image.frombytes("P", (WIDTH, HEIGHT), frame) for frame in noise()]
    for image in images:
        image.putpalette(b"".join(colour.to_bytes(3) for colour in PALETTE))
    images = [image.convert("RGB") for image in images]

    def paint(index: int) -> None:
        canvas.SetImage(images[index])
        matrix.SwapOnVSync(canvas)

    return paint


def serve(make_painter: Callable[[], Callable[[int], None]], pipe: Connection) -> None:
    """Answer each request with a round's CPU milliseconds a frame."""
    paint = make_painter()
    while pipe.recv():
        began = time.process_time()
        for index in range(FRAMES):
            paint(index)
        pipe.send((time.process_time() - began) * 1000 / FRAMES)


@contextlib.contextmanager
def painting(make_painter: Callable[[], Callable[[int], None]]) -> Iterator[Callable[[], float]]:
    """pygame has one display, so each painter has a process."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(
        target=serve, args=(make_painter, theirs)
    )
    process.start()
    theirs.close()

    def one_round() -> float:
        ours.send(True)
        return float(ours.recv())

    try:
        yield one_round
    finally:
        process.kill()


def compare_frames() -> None:
    config = {"pixel_size": SCALE, "pixel_style": "real", "display_adapter": "pygame"}
    config |= {"allow_adapter_fallback": False, "log_level": "error"}
    Path("emulator_config.json").write_text(json.dumps(config))
    with painting(dotcade_painter) as ours, painting(emulator_painter) as theirs:
        rounds = [(ours(), theirs()) for _ in range(ROUNDS + 1)][1:]
    mine, other = (statistics.median(column) for column in zip(*rounds, strict=True))
    print(
        f"A full frame: {mine:.2f} ms; RGBMatrixEmulator {other:.2f} ms; ratio {mine / other:.2f}"
    )


def play_scene(name: str, data: str) -> None:
    """`dotcade play`, with a timer to press the scene's keys."""

    board, keys, seconds = SCENES[name]

    def press_keys() -> None:
        while not (pygame.display.get_init() and pygame.display.get_surface()):
            time.sleep(0.1)
        for key in keys:
            time.sleep(0.5)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=key, mod=0, scancode=0))
        time.sleep(seconds)
        print("idle", flush=True)

    threading.Thread(target=press_keys, daemon=True).start()
    dotcade(["play", "--seed", "1", "--board", board, "--data", data])


def measure_idling(name: str) -> None:
    program = f"import sys, {__spec__.name} as b; b.play_scene(*sys.argv[1:])"
    command = [sys.executable, "-c", program, name, str(Path(name).absolute())]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout and "idle\n" in child.stdout
            share = psutil.Process(child.pid).cpu_percent(IDLE_S)
        finally:
            child.terminate()
    print(f"Idle on {name}: {share:.1f}% of a core")


def main() -> None:
    if not importlib.util.find_spec("RGBMatrixEmulator"):
        sys.exit("run `pip install RGBMatrixEmulator` first")
    try:
        start_video()
    except NoDisplayError as error:
        sys.exit(f"{error}; run this on a desktop, or under xvfb-run")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        compare_frames()
        for name in SCENES:
            measure_idling(name)


if __name__ == "__main__":
    main()
