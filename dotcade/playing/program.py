"""The window on a program of one's own."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from boards.profile import Profile
from dotcade.kit.reloader import LOOK_EVERY_S, Watch
from dotcade.playing.cabinet import Cabinet
from dotcade.playing.camera import Camera
from dotcade.programs.process import PATIENCE_S, STUCK, Process
from dotcade.programs.program import Program
from firmware.shell.shell import FRAME_MS
from hal.buttons import RELEASED
from simulator.tools import Tool
from simulator.window import Request


def play_program(program: Program, profile: Profile, seed: int, data: Path, captures: Path) -> None:
    start = partial(Process, program, profile, seed, data)
    with (
        Cabinet(profile, (Tool.GIF, Tool.SCREENSHOT, Tool.QUIT)) as cabinet,
        closing(Running(cabinet, program, start, profile, captures)) as running,
    ):
        cabinet.window.set_title(f"{program.main} - Dotcade")
        cabinet.run(running)


class Running:
    def __init__(
        self,
        cabinet: Cabinet,
        program: Program,
        start: Callable[[], Process],
        profile: Profile,
        captures: Path,
    ) -> None:
        self._cabinet = cabinet
        self._name = program.main
        self._watch = Watch(program, program.main)
        self._start = start
        self._camera = Camera(cabinet, profile, captures, self.pixels)
        self._begin()

    def _begin(self) -> None:
        self._process = self._start()
        self._looked = self._moved = time.monotonic()
        self._said = False

    def push(self, button: int) -> None:
        self._process.events.append(button)

    def release(self, button: int) -> None:
        self._process.events.append(button + RELEASED)

    def click(self, x: int, y: int) -> None:
        self._process.clicks.append((x, y))

    def pixels(self) -> tuple[bytes, Sequence[int]]:
        return self._process.report.pixels, self._process.report.palette

    def run_frame(self) -> None:
        now = time.monotonic()
        if now - self._looked >= LOOK_EVERY_S:
            self._looked = now
            if self._watch.saved():
                self._process.close()
                self._begin()
                self._cabinet.hint(f"Reloaded {self._name}")
        process = self._process
        lived = process.report.lived
        if process.exchange(FRAME_MS / 2000):  # A slow program falls behind, and the window not.
            process.until += FRAME_MS
        report = process.report
        if report.lived != lived or not report.busy_at:
            self._moved = now
        if report.ending is not None:
            self._tell(report.ending or f"{self._name} has ended. Save it to run it again.")
        elif now - self._moved > PATIENCE_S:
            self._tell(f"{report.busy_at}: {STUCK}")
        self._cabinet.sound(report.hertz)
        self._camera.add_frame()
        self._cabinet.attempt(self._camera.report)

    def _tell(self, news: str) -> None:
        """Once in the terminal, and under the case for as long as it holds."""
        (self._cabinet.hint if self._said else self._cabinet.say)(news)
        self._said = True

    def serve(self, request: Request) -> None:
        self._camera.serve(request)

    def close(self) -> None:
        self._process.close()
        self._camera.close()
