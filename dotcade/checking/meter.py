"""Estimates what running code would cost a board: time in lines, and its stack in bytes."""

import inspect
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import firmware
from dotcade.kit.folder import PACKAGE
from hal.framebuffer import Framebuffer

Place = tuple[str, int]  # A file within the game's folder, and a line.
Share = tuple[bool, Place | None]  # Whether it went to painting, and the game's line if any.

STACK_BYTES = 1536  # CircuitPython 9's; version 10 has more.
_REMOTE = ("firmware.host.remote", "firmware.host.steps")
_WALKS_ALL_MODULES = "_note_new"  # The desktop has twenty times as many as a board.
_PAINTERS = ("draw", "paint", "refresh")
_LOOP_BYTES = 240  # What code.py and the loop hold, fitted to the depth that a Pico reaches.


class Meter:
    """`spent` is this frame's cost. An endless call into the game calls `stuck`."""

    def __init__(self, folder: Path, endless_lines: int, stuck: Callable[[Place], None]) -> None:
        self.running = False
        self.firmware_line = 1.0  # What one costs, in lines of a game's.
        self.spent = 0.0
        self.last: Place | None = None  # The game's line that ran last.
        self.overflow: Place | None = None  # Where the stack first ran out.
        self._game = os.path.join(folder.resolve(), "")
        self._firmware = os.path.join(firmware.__path__[0], "")
        self._endless_lines = endless_lines
        self._stuck = stuck
        self._stack = _LOOP_BYTES
        self._lines: list[Place | None] = [None]  # Of the game's calls, after the console's own.
        self._painters = 0  # The console's calls that paint.
        self._shares: Counter[Share] = Counter()
        self._shared = 0.0  # How much of `spent` is in those.
        self._call_lines = 0  # Since the firmware last called the game.
        self._known: dict[CodeType, tuple[str | None, int]] = {}

    def start(self) -> None:
        self.running = True
        sys.settrace(self._call)

    def stop(self) -> None:
        self.running = False
        sys.settrace(None)

    @contextmanager
    def paused(self) -> Iterator[None]:
        running, spent = self.running, self.spent
        self.stop()
        yield
        self.spent = min(spent, self.spent)
        if running:
            self.start()

    def next_frame(self) -> None:
        self.spent = self._shared = 0
        self._shares.clear()

    def charge(self, lines: float) -> None:
        """For work that the game's present line leaves to C."""
        self.spent += lines

    def charge_painting(self, lines: float) -> None:
        self._shares[True, None] += round(lines)
        self.spent += lines
        self._shared += lines

    def shares(self) -> Counter[Share]:
        """Of this frame. A line's includes what the console does when that line calls it."""
        self._shares[self._painters > 0, self._lines[-1]] += round(self.spent - self._shared)
        self._shared = self.spent
        return self._shares

    def busiest(self, painting: bool) -> Place | None:
        """The game's costliest line in this frame's painting, or in the rest of it."""
        ranked = (share for share, _ in self.shares().most_common())
        return next((place for paints, place in ranked if place and paints == painting), None)

    def file_of(self, path: str) -> str | None:
        """A path within the game's folder, if it is the game's."""
        return path[len(self._game) :].replace(os.sep, "/") if path.startswith(self._game) else None

    def _call(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code not in self._known:
            ours = frame.f_globals.get("__name__", "").startswith(f"{PACKAGE}.")
            file = self.file_of(code.co_filename) if ours else None
            counted = file or code.co_filename.startswith(self._firmware)
            # The board's loop is in _LOOP_BYTES, and Remote stands in for it here.
            counted = counted and frame.f_globals.get("__name__") not in _REMOTE
            counted = counted and code.co_name != _WALKS_ALL_MODULES
            self._known[code] = file, _stack_bytes(code) if counted else -1
        file, size = self._known[code]
        if size < 0:
            return None
        self._stack += size
        if self._stack > STACK_BYTES:
            self.overflow = self.overflow or self.last
        if not file:
            if code.co_name not in _PAINTERS:
                return self._firmware_event
            self.shares()
            self._painters += 1
            return self._painter_event
        self.shares()
        if len(self._lines) == 1:
            self._call_lines = 0
        self._lines.append(self._lines[-1])
        return self._game_event

    def _firmware_event(self, frame: FrameType, event: str, arg: object) -> Any:
        if event == "line":
            self.spent += self.firmware_line
            self._call_lines += 1
        elif event == "return":
            self._stack -= self._known[frame.f_code][1]
        return self._firmware_event

    def _painter_event(self, frame: FrameType, event: str, arg: object) -> Any:
        self._firmware_event(frame, event, arg)
        if event == "return":
            self.shares()
            self._painters -= 1
        return self._painter_event

    def _game_event(self, frame: FrameType, event: str, arg: object) -> Any:
        file, size = self._known[frame.f_code]
        self.shares()
        if event == "line":
            self.last = self._lines[-1] = file or "", frame.f_lineno
            self.spent += 1
            self._call_lines += 1
            if self._call_lines > self._endless_lines:
                self._stuck(self.busiest(self._painters > 0) or self.last)
        elif event == "return":
            self._stack -= size
            self._lines.pop()
        return self._game_event


class CostedDisplay(Framebuffer):
    """Charges what the HUB75 driver takes on a Pico, at 5 microseconds a line."""

    meter: Meter
    blitters = ("dotcade.checking.costed_blitter",)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.meter.spent += 9 + width * height / 6
        super().fill_rect(x, y, width, height, colour)

    def stamp(self, x: int, y: int, columns: Sequence[int], colour: int) -> None:
        spent = self.meter.spent + 12 * len(columns)
        super().stamp(x, y, columns, colour)
        self.meter.spent = spent

    def show(self) -> None:
        self.meter.charge_painting(840)


def _stack_bytes(code: CodeType) -> int:
    """A header and a word for each local and temporary. A generator's are on the heap."""
    if code.co_flags & inspect.CO_GENERATOR:
        return 0
    return 20 + 4 * (code.co_nlocals + code.co_stacksize)
