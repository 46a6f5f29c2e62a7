"""Tries a record out beside a running console, since only a game's own rules can judge it."""

from __future__ import annotations

import sys

from firmware.host.remote import Remote
from firmware.memory import modules
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.record import Record
    from firmware.shell.shell import Shell


def try_out(record: Record, shell: Shell, added: list[str]) -> None:
    """Raises ValueError if the console would refuse it. The match that is being played goes on.

    Opening a game drops the last one's modules, which that match still needs, so they are put back.
    """
    like, speed = shell.console.display, shell.console.speed
    panel = Framebuffer(like.width, like.height, like.darkest, like.mono)
    before, lifetimes = sys.modules.copy(), [names[:] for names in modules._loaded]
    try:
        Remote(panel, VirtualBuzzer(), MemoryStorage(), Serial(), speed, 0, added).open(record)
    finally:
        modules.forget_added_games()
        for lifetime, names in enumerate(lifetimes):
            modules.end(lifetime)
            modules._loaded[lifetime].extend(names)
        dropped = [name for name in before if sys.modules.get(name) is not before[name]]
        for name in sorted(dropped):
            sys.modules[name] = before[name]
            parent, _, child = name.rpartition(".")
            if parent in sys.modules:
                setattr(sys.modules[parent], child, before[name])
