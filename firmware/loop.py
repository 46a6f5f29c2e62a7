"""The one loop: a frame of the shell, a turn for a host that has called, then sleep."""

from __future__ import annotations

from firmware.memory import heap, modules
from firmware.memory.lifetimes import VISIT
from firmware.shell.routes import MENU, Route
from firmware.shell.shell import FRAME_MS, Shell
from hal.buttons import Buttons
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from firmware.shell.arcade import Lineup
    from hal.console import Console

    About = tuple[str, int, int]

_NAP_MS = 4


class Pad(Buttons):
    """Looks one event ahead, so that the loop can wake for it. A host may replace `source`."""

    def __init__(self, source: Buttons) -> None:
        self.held_at_start = source.held_at_start
        self.source = source
        self._next: int | None = None

    def ready(self) -> bool:
        if self._next is None:
            self._next = self.source.poll()
        return self._next is not None

    def untouched(self) -> bool:
        self.scan()
        return not self.ready()

    def poll(self) -> int | None:
        self.ready()
        event, self._next = self._next, None
        return event

    def scan(self) -> None:
        self.source.diagonals = self.diagonals
        self.source.scan()

    def click(self) -> tuple[int, int] | None:
        return self.source.click()


class Machine:
    """What the loop runs. A host may take the shell away, since two do not fit in memory."""

    def __init__(
        self, console: Console, seed: int, added: Sequence[str], about: About, lineup: Lineup
    ) -> None:
        self.console = console
        self.games = added, lineup
        self.about = about
        console.buttons = self.pad = Pad(console.buttons)
        self.visit: Iterator[bool] | None = None
        self.watcher: Any = None  # A host's session in real time.
        self.shell: Shell | None = Shell(console, seed, added, lineup)
        self.shell.memory.alone = True
        self.started = console.clock.now()

    def listen(self) -> None:
        text = self.console.serial.read()
        if "#" in text:
            self.console.serial.write("\nDotcade: linking\n")
            try:
                free = heap.free()
                server = modules.load("firmware.host.server", VISIT).Server(self, free)
                self.visit = server.turns(text)
            except MemoryError:  # Make room for when the host calls again.
                if self.shell:
                    self.shell.router.jump(Route(MENU))

    def serve(self) -> bool:
        """Give the host a turn. True if it wants the next at once."""
        for hurry in self.visit or ():
            return hurry
        self.visit = None
        modules.end(VISIT)
        return False

    def sleep(self, began: int) -> None:
        """To the end of the frame, or to the next button. Loading waits only for a sound."""
        clock, shell = self.console.clock, self.shell
        if not shell:
            clock.sleep(1)
        elif not (shell.thinking() or (shell.router.task and not shell.stage.sound.hertz)):
            frame_ms = min(FRAME_MS, shell.router.screen.due_ms)
            while (left := frame_ms - elapsed(began, clock.now())) > 0 and not self.pad.ready():
                clock.sleep(min(left, _NAP_MS))


def run(
    console: Console,
    seed: int,
    added: Sequence[str] = (),
    about: About = ("", 0, 0),
    heap_size: int | None = None,
    lineup: Lineup = None,
) -> int:
    """Play until interrupted, or until the board had better restart. Gives the note for that.

    `about` is for a host: the profile's name, how long the title took, and the clock at that time.
    """
    heap.weigh(heap_size)
    machine = Machine(console, seed, added, about, lineup)
    try:
        while True:
            began = console.clock.now()
            if machine.shell:
                machine.shell.respond()
                if machine.watcher:
                    machine.watcher.responded(began)
                machine.shell.work(machine.pad)
                if machine.watcher:
                    machine.watcher.worked(began)
            if not machine.visit:
                if machine.shell and machine.shell.memory.restart_due:
                    arcade = machine.shell.arcade
                    return arcade.names.index(arcade.latest) + arcade.memory.note
                machine.listen()
            elif machine.serve():
                continue
            machine.sleep(began)
    finally:
        if machine.shell:
            machine.shell.close()
