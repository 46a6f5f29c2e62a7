"""The one loop: a frame of the shell, a turn for the link if a host has called, then sleep."""

from __future__ import annotations

from firmware.memory import modules
from firmware.shell.router import drop_link
from firmware.shell.routes import MENU, Route
from firmware.shell.shell import FRAME_MS, Shell
from hal.buttons import Buttons
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from hal.console import Console

    About = tuple[str, int, int]

_NAP_MS = 4


class Pad(Buttons):
    """Looks one event ahead, so that the loop can wake for it. The link may replace `source`."""

    def __init__(self, source: Buttons) -> None:
        self.held_at_start = source.held_at_start
        self.source = source
        self._next: int | None = None

    def ready(self) -> bool:
        if self._next is None:
            self._next = self.source.poll()
        return self._next is not None

    def poll(self) -> int | None:
        self.ready()
        event, self._next = self._next, None
        return event

    def scan(self) -> None:
        self.source.scan()

    def click(self) -> tuple[int, int] | None:
        return self.source.click()


class Machine:
    """What the loop runs. The link may take the shell away, since two do not fit in memory."""

    def __init__(self, console: Console, seed: int, added: Sequence[str], about: About) -> None:
        self.console = console
        self.added = added
        self.about = about
        console.buttons = self.pad = Pad(console.buttons)
        self.link: Iterator[bool] | None = None
        self.watcher: Any = None  # The link's session in real time.
        self.shell: Shell | None = Shell(console, seed, added)
        self.started = console.clock.now()

    def listen(self) -> None:
        text = self.console.serial.read()
        if "#" in text:
            self.console.serial.write("\nDotcade: linking\n")
            try:
                free = modules.free()
                from firmware.host.server import Server

                self.link = Server(self, free).turns(text)
            except MemoryError:  # Make room for when the host calls again.
                if self.shell:
                    self.shell.router.jump(Route(MENU))

    def serve(self) -> bool:
        """Give the link a turn. True if it wants the next at once."""
        for hurry in self.link or ():
            return hurry
        self.link = None
        drop_link()
        return False

    def sleep(self, began: int) -> None:
        """To the end of the frame, or to the next button."""
        clock = self.console.clock
        if not self.shell:
            clock.sleep(1)
        elif not self.shell.thinking():
            frame_ms = min(FRAME_MS, self.shell.router.screen.due_ms)
            while (left := frame_ms - elapsed(began, clock.now())) > 0 and not self.pad.ready():
                clock.sleep(min(left, _NAP_MS))


def run(console: Console, seed: int, added: Sequence[str] = (), about: About = ("", 0, 0)) -> None:
    """Play until interrupted, or until the heap is so worn that the board had better restart.

    `about` is for a host: the profile's name, how long the title took, and the clock at that time.
    """
    machine = Machine(console, seed, added, about)
    try:
        while True:
            began = console.clock.now()
            if machine.shell:
                machine.shell.respond()
                if machine.watcher:
                    machine.watcher.responded(began)
                machine.shell.work()
                if machine.watcher:
                    machine.watcher.worked(began)
            if not machine.link:
                if machine.shell and machine.shell.router.restart_due:
                    return
                machine.listen()
            elif machine.serve():
                continue
            machine.sleep(began)
    finally:
        if machine.shell:
            machine.shell.close()
