"""Puts the console together on a CircuitPython board. Runs on the board."""

from __future__ import annotations

import atexit
import os

import microcontroller
import supervisor
import usb_cdc

from boards import settings
from boards.recovery import recover
from boards.restarting import take_note
from hal.console import Console
from hal.drivers.nvm_storage import NvmStorage
from hal.drivers.ticks_clock import TicksClock
from hal.drivers.usb_serial import UsbSerial
from hal.serial import Serial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

GAMES_FOLDER = "/dotcade_games"
_REWRITER = "hal.drivers.rewriting"
_DIRECTORY = 0x4000


def _import(name: str) -> Any:
    return __import__(name, None, None, ("*",))


def build_console(load: Callable[[str], Any] = _import) -> Console:
    """`load` gives the storage a module that it needs only for a moment."""
    # A computer that merely indexes the drive would otherwise restart the game.
    supervisor.runtime.autoreload = False
    display = settings.display()  # First, while there is room for its buffers in one piece.
    storage = NvmStorage(microcontroller.nvm, load, _REWRITER, display.suspend, *settings.FLASH)
    recover(storage)
    atexit.register(storage.at_exit, microcontroller.reset)
    console = Console(
        display,
        settings.buzzer(),
        settings.buttons(),
        TicksClock(),
        storage,
        UsbSerial(usb_cdc.console) if usb_cdc.console else Serial(),  # A boot.py can disable it.
        settings.SPEED,
    )
    console.note = take_note()
    settings.attach(console)
    return console


def entropy() -> int:
    """A seed below 2**29 that differs at every start."""
    return int.from_bytes(os.urandom(4), "big") >> 3


def added_games() -> list[str]:
    """The packages that `dotcade flash --add` put on the drive."""
    try:
        names = sorted(os.listdir(GAMES_FOLDER))
    except OSError:
        return []
    return [
        name
        for name in names
        if name[0] not in "._" and os.stat(GAMES_FOLDER + "/" + name)[0] & _DIRECTORY
    ]
