"""The requests that are seldom made. This module is dropped while a session runs."""

from __future__ import annotations

import sys
from binascii import a2b_base64

from firmware import modules
from firmware.link import wire
from firmware.shell.shell import Shell
from hal.clock import elapsed
from hal.console import Console
from hal.storage import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.link.server import Server

VERSION = 1
_SPIN_MS = 120
_SESSION_MODULES = (
    "firmware.link.live",
    "firmware.link.picture",
    "firmware.link.script",
    "firmware.shell.remote",
    "firmware.shell.state",
    "hal.virtual",
)


def hello(server: Server) -> dict[str, Any]:
    end(server)  # The last host may have vanished a moment ago.
    machine, display = server.machine, server.machine.console.display
    board, title_ms, titled = machine.about
    return {
        "version": VERSION,
        "python": sys.implementation.name,
        "board": board,
        "panel": [display.width, display.height, display.darkest, machine.console.speed],
        "games": _shell(server).arcade.names,
        "free_before": server.free_before,
        "title_ms": title_ms,
        "ready_ms": title_ms + elapsed(titled, machine.started),
    }


def spin(server: Server) -> None:
    """Keep the chip busy, which shows a host how much slower than life an emulator runs."""
    clock = server.machine.console.clock
    began = clock.now()
    while elapsed(began, clock.now()) < _SPIN_MS:
        pass


def saves(server: Server) -> str:
    end(server)
    _shell(server).close()
    return wire.text_of(server.machine.console.storage.read().rstrip(b"\xff\x00"))


def restore(server: Server, text: str) -> None:
    data, storage = a2b_base64(text), server.machine.console.storage
    if len(data) > SIZE:
        raise ValueError(f"{len(data)} bytes do not fit in {SIZE}")
    _vacate(server)
    try:
        with storage:
            storage.replace(data)
    finally:
        end(server)


def execute(server: Server, source: str) -> Any:
    """Run a test that has the `console` to itself, and give what it leaves in `result`."""
    _vacate(server)
    names = {"console": server.machine.console, "buttons": server.machine.pad.source}
    try:
        exec(source, names)
        return names.get("result")
    finally:
        names.clear()
        end(server)


def script(server: Server, seed: int, text: str, work_per_frame: int | None) -> None:
    """Begin a session in virtual time, which stores to memory."""
    _vacate(server)
    console, added = server.machine.console, server.machine.added
    storage = modules.load("hal.virtual").MemoryStorage(a2b_base64(text))
    parts = console.display, console.buzzer, storage, console.serial, console.speed
    remote = modules.load("firmware.shell.remote").Remote
    session = modules.load("firmware.link.script").Script
    server.session = session(remote(*parts, seed, added, work_per_frame))


def mirror(server: Server) -> None:
    """Begin a session on the player's own game."""
    end(server)
    server.session = modules.load("firmware.link.live").Live(server.machine)


def timed(server: Server, seed: int) -> None:
    """Begin a session in real time, on a fresh console whose saves go nowhere."""
    _vacate(server)
    machine, own = server.machine, server.machine.console
    live = modules.load("firmware.link.live")
    storage = live.Nowhere()
    storage.kind = own.storage.kind or storage.kind
    parts = own.display, own.buzzer, own.buttons, own.clock, storage, own.serial
    machine.shell = Shell(Console(*parts, own.speed), seed, machine.added)
    server.session = live.Live(machine)


def end(server: Server) -> None:
    """Give the console back to its player."""
    machine = server.machine
    if machine.watcher:
        machine.pad.source, machine.watcher = machine.watcher.own, None
        _shell(server).keys.stop_repeating()  # The host may have vanished with a key down.
    server.session = server.step = None
    if not machine.shell or machine.shell.console is not machine.console:
        _vacate(server)
        while machine.pad.poll() is not None:
            pass
        machine.pad.held_at_start = False
        machine.shell = Shell(machine.console, machine.console.clock.now(), machine.added)


def goodbye(server: Server) -> None:
    end(server)
    server.leaving = True


def hang_up(server: Server) -> None:
    end(server)
    server.machine.link = None
    for name in _SESSION_MODULES + ("firmware.link",):
        modules.forget(name)


def _shell(server: Server) -> Shell:
    assert server.machine.shell
    return server.machine.shell


def _vacate(server: Server) -> None:
    """Store the player's game, and free all that it or a session holds."""
    machine = server.machine
    if machine.shell:
        machine.shell.close()
    if machine.watcher:
        machine.pad.source = machine.watcher.own
    machine.shell = machine.watcher = server.session = server.step = None
    machine.console.buzzer.tone(0)
    for name in _SESSION_MODULES + ("firmware.games.", "firmware.kit") + tuple(machine.added):
        modules.forget(name)
    modules.collect()
