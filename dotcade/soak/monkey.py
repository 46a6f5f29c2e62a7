"""Plays the firmware at random. It runs on MicroPython too, so it imports only what a board has.

Arguments: width, height, events, seed. Prints the events so far, a line at a time, then a report
in JSON. Any fault ends it with a traceback.
"""

from __future__ import annotations

import gc
import json
import os
import sys

from firmware.memory import modules
from firmware.memory.lifetimes import GAME
from firmware.model.rng import Rng
from firmware.shell.routes import GAME_MENU, MENU, Route
from firmware.shell.shell import FRAME_MS, Shell
from hal.buttons import DOWN, EXTRA, LEFT, RELEASED, RIGHT, UP, WHEEL, A, B
from hal.clock import PERIOD
from hal.console import Console
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.storage import APPENDING, CHEAP, ERASING, SIZE
from hal.virtual import MemoryStorage, VirtualBuzzer
from hal.virtual_input import VirtualButtons, VirtualClock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

CLICK = -1
PICO_SPEED = 200_000
# Evenly random buttons would pause so often that no game ever ended, so they come in moods.
MOODS = (
    (UP, DOWN, LEFT, RIGHT, A, B, EXTRA, CLICK),
    (UP, DOWN, DOWN, DOWN, RIGHT, A, A, B),
    (UP, DOWN, DOWN, LEFT, RIGHT, RIGHT, A, A, A, CLICK),
    (CLICK, CLICK, CLICK, A, WHEEL + DOWN, WHEEL + LEFT),
)
# Nor would a fleet ever be sunk, without a mood that tries every cell.
SWEEP = (UP, LEFT) * 9 + ((A, RIGHT) * 10 + (DOWN,) + (A, LEFT) * 10 + (DOWN,)) * 5
_LONGEST_MOOD = 150
_EVENTS_BETWEEN_BREAKS = 8000
_SLOW_FRAME_MS = 130
_PATIENCE_FRAMES = 1000


class Panel(Framebuffer):
    """Checks every drawing as a Framebuffer does, but keeps no pixels, which is much faster."""

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        inside = 0 <= x < x + width <= self.width and 0 <= y < y + height <= self.height
        if not inside or not 0 <= colour < len(self.palette):
            raise ValueError(f"{width}x{height} at {x},{y} in colour {colour} is out of bounds")

    def stamp(self, x: int, y: int, columns: Sequence[int], colour: int) -> None:
        self.fill_rect(x, y, len(columns), 1, colour)
        if max(columns) >> (self.height - y):
            raise ValueError(f"a stamp at {x},{y} is out of bounds")


class Flash(MemoryStorage):
    def append(self, offset: int, data: bytes) -> None:
        if self.kind != APPENDING or offset != len(self.read()) or offset + len(data) > SIZE:
            raise ValueError(f"an append at {offset} is not to blank bytes")
        self.replace([self.read(), data])


def _raise(error: Exception) -> Exception:
    raise error


class BrittleShell(Shell):
    on_error = staticmethod(_raise)  # Random buttons would dismiss an error screen.


class Monkey:
    def __init__(self, width: int, height: int, seed: int) -> None:
        self.rng = Rng(seed)
        self.buttons = VirtualButtons()
        self.clock = VirtualClock()
        self.storage = Flash()
        panel, buzzer = Panel(width, height), VirtualBuzzer()
        self.console = Console(
            panel, buzzer, self.buttons, self.clock, self.storage, Serial(), PICO_SPEED
        )
        self.events = self.restarts = self.wraps = 0
        self.screens: set[str] = set()
        self.finished: dict[str, int] = {}
        self._over = False
        self._next_break = _EVENTS_BETWEEN_BREAKS // 2
        self.shell = BrittleShell(self.console, seed)

    def play(self, events: int, restarting: bool) -> None:
        below, last = self.rng.below, self.events + events
        while self.events < last:
            mood = MOODS[below(len(MOODS))]
            sweeping = self.shell.arcade.name == "battleship" and not below(4)
            count = below(4 * len(SWEEP)) if sweeping else 1 + below(_LONGEST_MOOD)
            for index in range(min(count, last - self.events)):
                self._act(SWEEP[index % len(SWEEP)] if sweeping else mood[below(len(mood))])
            if restarting and not below(8):
                self.restart()
            if not below(6) and not self.shell.router.task:  # Random buttons seldom find Quit.
                names = self.shell.arcade.names
                self.shell.router.follow(Route(GAME_MENU, game=names[below(len(names))]))
            if not below(8):  # Shortly before a wrap.
                self.clock.sleep(PERIOD - self.clock.now() - 1 - below(2000))
            if self.events >= self._next_break:  # The console may play itself, and then dim.
                self._next_break += _EVENTS_BETWEEN_BREAKS
                self._frames(2000 + below(2000), _SLOW_FRAME_MS)
            print(self.events)

    def restart(self) -> None:
        """With or without warning, and on any kind of storage."""
        below = self.rng.below
        if below(2):
            self.shell.close()
        self.restarts += 1
        self.storage.kind = (CHEAP, APPENDING, ERASING)[below(3)]
        self.buttons.held_at_start = not below(10)
        del self.shell
        modules.end(GAME)
        self.shell = BrittleShell(self.console, below(30_000))

    def heap(self) -> int | None:
        """The bytes in use at the menu, less the saves, which rightly grow. None on CPython."""
        shell = self.shell
        self._frames_until_ready()
        shell.router.jump(Route(MENU))
        shell.close()
        for key in list(shell.store.values):
            shell.store.drop(key)
        shell.stage.settings = b""
        modules.load("firmware.shell.settings").Settings(shell.stage).apply()
        shell.stage.tell(None)
        shell.router.jump(Route(MENU))
        self._frames(5, FRAME_MS)
        gc.collect()
        return gc.mem_alloc() if hasattr(gc, "mem_alloc") else None

    def _act(self, button: int) -> None:
        below, panel = self.rng.below, self.console.display
        self.events += 1
        if button == CLICK:
            self.buttons.clicks.append((below(panel.width), below(panel.height)))
        elif button >= WHEEL:
            self.buttons.events.append(button)
        else:
            self.buttons.events.append(button)
            if not below(40):
                self._frames(below(20), _SLOW_FRAME_MS)
            if below(50):  # Otherwise it stays down under the next ones.
                self.buttons.events.append(button + RELEASED)
        self._frames(1, (0, FRAME_MS, FRAME_MS, _SLOW_FRAME_MS)[below(4)])
        if not below(4):  # Let the computer move, or an animation run.
            for _ in range(below(40)):
                if not self.shell.busy():
                    break
                self._frames(1, _SLOW_FRAME_MS)
        if len(self.buttons.events) + len(self.buttons.clicks) > 20:
            self._frames_until_ready()

    def _frames_until_ready(self) -> None:
        for _ in range(_PATIENCE_FRAMES):
            if not (self.buttons.events or self.buttons.clicks or self.shell.router.task):
                return
            self._frames(1, FRAME_MS)
        raise RuntimeError("the console has stopped taking input")

    def _frames(self, count: int, ms: int) -> None:
        shell, clock = self.shell, self.clock
        for _ in range(count):
            self.wraps += clock.now() + ms >= PERIOD
            clock.sleep(ms)
            shell.step()
            self.screens.add(shell.router.screen.name)
            if shell.stage.notice in ("saves_damaged", "saves_failed", "saves_newer"):
                raise RuntimeError("sound storage gave the notice " + shell.stage.notice)
            play = shell.router.play
            over = bool(play and play.match.rules.result)
            if over and not self._over and play and not play.match.resumed:
                self.finished[shell.arcade.name] = self.finished.get(shell.arcade.name, 0) + 1
            self._over = over


def learn_names(folder: str) -> None:
    """MicroPython keeps each name that it has compiled, so a late import would look like a leak."""
    for name in sorted(os.listdir(folder)):
        path = folder + "/" + name
        if name.endswith(".py"):
            with open(path, "rb") as file:
                compile(file.read(), path, "exec")
            gc.collect()
        elif "." not in name:
            learn_names(path)


def main(width: int, height: int, events: int, seed: int) -> None:
    learn_names(modules.__file__[: -len("/memory/modules.py")])
    monkey = Monkey(width, height, seed)
    # A restart would hide a leak, so the heap is compared within one long life, once it is warm.
    try:
        monkey.play(events // 2, restarting=True)
        monkey.play(events // 10, restarting=False)
        before = monkey.heap()
        monkey.play(events - monkey.events, restarting=False)
        after = monkey.heap()
    finally:
        print(monkey.events)
    report = {
        "events": monkey.events,
        "restarts": monkey.restarts,
        "wraps": monkey.wraps,
        "screens": sorted(monkey.screens),
        "finished": monkey.finished,
        "growth": None if before is None or after is None else after - before,
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
