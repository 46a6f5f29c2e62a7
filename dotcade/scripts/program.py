"""A program of one's own as a script's target."""

import time
from binascii import crc32
from collections.abc import Callable
from typing import Any, NoReturn

from dotcade.programs.process import PATIENCE_S, STUCK, Process
from dotcade.scripts.parser import Script
from firmware.host.steps import PRESS_MS
from firmware.shell.shell import FRAME_MS
from hal.buttons import RELEASED

_STEPS = ("wait", "press", "hold", "push", "release", "click", "wheel", "shot", "state", "expect")
_SILENCE_S = 30  # Python has to start in this, and then come out of any one operation.


def check_steps(script: Script) -> None:
    for line, verb, _ in script.steps:
        if verb not in _STEPS:
            raise script.error(line, f"a program has no `{verb}`; it takes {', '.join(_STEPS)}")


class ProgramTarget:
    after_frame: Callable[[], None] | None = None

    def __init__(self, process: Process) -> None:
        self._process = process
        self._owed_ms = 0
        self._told = False  # Of its error.

    def wait(self, ms: int) -> None:
        frames, self._owed_ms = divmod(self._owed_ms + ms, FRAME_MS)
        if not self.after_frame:
            self._advance(frames * FRAME_MS)
            return
        for _ in range(frames):
            self._advance(FRAME_MS)
            self.after_frame()

    def _advance(self, ms: int) -> None:
        process = self._process
        process.until += ms
        report, since = process.report, time.monotonic()
        while not process.exchange(_SILENCE_S):
            if process.report.lived != report.lived:
                since = time.monotonic()
            elif process.report is report or time.monotonic() - since > PATIENCE_S:
                raise ValueError(f"{process.report.busy_at or 'the program'}: {STUCK}")
            report = process.report

    def push(self, button: int) -> None:
        self._process.events.append(button)

    def release(self, button: int) -> None:
        self._process.events.append(button + RELEASED)

    def click(self, x: int, y: int) -> None:
        self._process.clicks.append((x, y))

    def press(self, button: int, ms: int = PRESS_MS) -> None:
        self.push(button)
        self.wait(ms)
        self.release(button)
        self.wait(PRESS_MS)

    def pixels(self) -> tuple[bytes, list[int]]:
        return self._process.report.pixels, self._process.report.palette

    def tone(self) -> int:
        return self._process.report.hertz

    def state(self) -> dict[str, Any]:
        report = self._process.report
        colours = b"".join(colour.to_bytes(3) for colour in report.palette)
        return {
            "screen": "program" if report.ending is None else "error" if report.ending else "ended",
            "error": report.ending or None,
            "frame": crc32(report.pixels, crc32(colours)),
            "tone": report.hertz,
        }

    def take_crashes(self) -> list[str]:
        error, told = self._process.report.ending, self._told
        self._told = bool(error)
        return [error] if error and not told else []

    def forget_sounds(self) -> None:
        pass

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise ValueError("only the console can do that, and not a program")

    name_buttons = settle = start = resume = open = record = cursor = _refuse
