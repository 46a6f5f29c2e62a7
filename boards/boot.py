"""Puts the console together on a CircuitPython board. Runs on the board."""

from __future__ import annotations

import os

import microcontroller
import supervisor
import usb_cdc

from boards import settings
from hal.console import Console
from hal.drivers.nvm_storage import NvmStorage
from hal.drivers.ticks_clock import TicksClock
from hal.drivers.usb_serial import UsbSerial
from hal.serial import Serial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GAMES_FOLDER = "/dotcade_games"
_DIRECTORY = 0x4000


def build_console() -> Console:
    # A computer that merely indexes the drive would otherwise restart the game.
    supervisor.runtime.autoreload = False
    display = settings.display()  # First, while there is room for its buffers in one piece.
    assert microcontroller.nvm is not None
    console = Console(
        display,
        settings.buzzer(),
        settings.buttons(),
        TicksClock(),
        NvmStorage(microcontroller.nvm, settings.NVM_APPENDS, display),
        UsbSerial(usb_cdc.console) if usb_cdc.console else Serial(),  # A boot.py can disable it.
        settings.SPEED,
    )
    if supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD:
        console.note = _lasting_memory()[0]
    settings.attach(console)
    return console


def restart(note: int) -> None:
    _lasting_memory()[0] = note & 0xFF
    supervisor.reload()


def _lasting_memory() -> Any:
    """RAM that a restart leaves alone. Every chip that restarts between games has some."""
    try:
        import alarm
    except ImportError:
        return bytearray(1)
    return alarm.sleep_memory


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
