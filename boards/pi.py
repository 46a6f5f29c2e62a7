"""Puts the console together on a Raspberry Pi, through Blinka. It needs CPython.

Blinka inspects the machine as it is imported, so it and its drivers are imported only when needed.
"""

import os
import sys
from pathlib import Path
from typing import Any

from boards.linux import MANUAL, HardwareError, leave_root
from boards.profile import Profile
from boards.startup import settings_source
from hal.console import Console
from hal.drivers.file_storage import FileStorage
from hal.drivers.stderr_serial import StderrSerial
from hal.drivers.system_clock import SystemClock


def build_console(profile: Profile, data_folder: Path) -> Console:
    """When done, call `deinit` once on the console's display, buzzer and buttons."""
    if not profile.board.linux:
        raise HardwareError(
            f"{profile.name} is for a {profile.board.title}, so put it there with `dotcade flash`; "
            "--hardware takes a Raspberry Pi's profile, such as pi-ws2812 or pi5-hub75"
        )
    try:
        return _assemble(profile, data_folder)
    except HardwareError:
        raise
    except ImportError as error:
        extra = profile.panel.pi_extra
        raise HardwareError(f"{error}; install Dotcade with its [{extra}] extra") from None
    except (OSError, RuntimeError, ValueError) as error:
        raise HardwareError(f"cannot start the hardware: {error}; {MANUAL}") from None


def _assemble(profile: Profile, data_folder: Path) -> Console:
    # Blinka would offer to install its own NeoPixel support, which this does not use.
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
    from adafruit_blinka.agnostic import detector  # type: ignore[import-untyped]

    if not (detector.board.any_raspberry_pi or detector.board.any_raspberry_pi_5_board):
        raise HardwareError("this computer is not a Raspberry Pi; leave out --hardware to simulate")
    for part in profile.parts:
        sys.path += {str(path.parent) for path in part.files()} - set(sys.path)
    settings: dict[str, Any] = {}
    exec(settings_source(profile), settings)
    profile.panel.prepare_pi()
    display = settings["display"]()
    if profile.panel.needs_root:  # The games, and the saves that they write, are the user's.
        data_folder = leave_root(data_folder)
    for part in profile.others:
        part.prepare_pi()
    console = Console(
        display,
        settings["buzzer"](),
        settings["buttons"](),
        SystemClock(),
        FileStorage(data_folder),
        StderrSerial(),
        profile.speed,
    )
    settings["attach"](console)
    return console
