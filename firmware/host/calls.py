"""The requests that are seldom made. This module is dropped while a session runs."""

from __future__ import annotations

import sys

from firmware.host import wire
from firmware.memory.modules import load
from firmware.shell.routes import SELF_TEST, Route
from firmware.shell.shell import Shell
from hal.clock import elapsed
from hal.console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.host import Serving
    from hal.storage import Storage

VERSION = 3
_SPIN_MS = 120


def hello(server: Serving) -> dict[str, Any]:
    end(server)  # The last host may have vanished a moment ago.
    machine, display = server.machine, server.machine.console.display
    board, title_ms, titled = machine.about
    return {
        "version": VERSION,
        "python": sys.implementation.name,
        "board": board,
        "panel": [display.width, display.height, display.darkest, machine.console.speed],
        "mono": display.mono,
        "heap": _shell(server).memory.size,
        "worn": _shell(server).memory.worn,
        "games": _shell(server).arcade.names,
        "free_before": server.free_before,
        "title_ms": title_ms,
        "ready_ms": title_ms + elapsed(titled, machine.started),
    }


def spin(server: Serving) -> None:
    """Keep the chip busy, which shows a host how much slower than life an emulator runs."""
    clock = server.machine.console.clock
    began = clock.now()
    while elapsed(began, clock.now()) < _SPIN_MS:
        pass


def saves_parts(server: Serving) -> Iterator[str]:
    return wire.texts_of(_own_storage(server))


def restore(server: Serving) -> None:
    parts, storage = server.received().pieces, server.machine.console.storage
    _vacate(server)
    try:
        with storage:
            storage.replace(parts)
    finally:
        parts.clear()  # A short heap has no room for them beside a new console.
        end(server)


def execute(server: Serving) -> Any:
    """Run a test that has the `console` to itself, and give what it leaves in `result`."""
    _vacate(server)
    names = {"console": server.machine.console, "buttons": server.machine.pad.source}
    try:
        exec(server.received().read().decode(), names)
        return names.get("result")
    finally:
        names.clear()
        end(server)


def _games(server: Serving, at_title: bool) -> Any:
    """A test begins at the title, whichever game the profile starts with."""
    added, lineup = server.machine.games
    return added, (lineup[0], "", "") if lineup and at_title else lineup


def script(
    server: Serving,
    seed: int,
    work_per_frame: int | None,
    lasting: bool = False,
    at_title: bool = False,
) -> None:
    """Begin a session in virtual time, on the saves that were sent or else on the board's own."""
    _vacate(server)
    own, (added, lineup) = server.machine.console, _games(server, at_title)
    storage = own.storage
    if not lasting:
        storage = load("firmware.host.scratch").Scratch(server.received())
    parts = own.display, own.buzzer, storage, own.serial, own.speed
    kind = load("firmware.host.script").Script
    steps = load("firmware.host.steps").Steps(*parts, seed, added, work_per_frame, None, lineup)
    server.session = kind(steps, server.received)


def mirror(server: Serving) -> None:
    """Begin a session on the player's own game."""
    end(server)
    server.session = load("firmware.host.live").Live(server.machine)


def timed(server: Serving, seed: int) -> None:
    """Begin a session in real time, on a fresh console whose saves go nowhere."""
    _vacate(server)
    machine, own = server.machine, server.machine.console
    live = load("firmware.host.live")
    storage = load("firmware.host.scratch").Scratch(server.received())
    storage.kind = own.storage.kind or storage.kind
    parts = own.display, own.buzzer, own.buttons, own.clock, storage, own.serial
    console = Console(*parts, own.speed)
    console.line = own.line
    machine.shell = Shell(console, seed, *_games(server, True))
    server.session = live.Live(machine)


def self_test(server: Serving, real_time: bool) -> None:
    """Begin a session of either kind, at the self-test."""
    if real_time:
        timed(server, 0)
    else:
        script(server, 0, None, False, True)
    server.session.shell.router.jump(Route(SELF_TEST))


def end(server: Serving) -> None:
    """Give the console back to its player."""
    machine = server.machine
    if machine.watcher:
        machine.pad.source, machine.watcher = machine.watcher.own, None
        _shell(server).keys.release_all()  # The host may have vanished with a key down.
    server.session = server.step = None
    if not machine.shell or machine.shell.console is not machine.console:
        _vacate(server)
        while machine.pad.poll() is not None:
            pass
        machine.pad.held_at_start = False
        machine.console.note = None
        machine.shell = Shell(machine.console, machine.console.clock.now(), *machine.games)
        machine.shell.memory.wear()


def goodbye(server: Serving) -> None:
    end(server)
    server.leaving = True


def restart(server: Serving) -> None:
    """Do what a console on a worn heap does by itself when no host is calling."""
    goodbye(server)
    _shell(server).memory.restart_due = True


def hang_up(server: Serving) -> None:
    """The host has gone."""
    end(server)
    _shell(server).memory.alone = True


def _own_storage(server: Serving) -> Storage:
    """With the player's game in it."""
    end(server)
    _shell(server).close()
    return server.machine.console.storage


def _shell(server: Serving) -> Shell:
    assert server.machine.shell
    return server.machine.shell


def _vacate(server: Serving) -> None:
    """Store the player's game, and free all that it or a session holds."""
    machine = server.machine
    if machine.shell:
        machine.shell.switch_off()
    if machine.watcher:
        machine.pad.source = machine.watcher.own
    machine.shell = machine.watcher = server.session = server.step = None
    machine.console.buzzer.tone(0)
