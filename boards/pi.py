"""Puts the console together on a Raspberry Pi, through Blinka. It needs CPython.

Blinka inspects the machine as it is imported, so it and its drivers are imported only when needed.
"""

import os
from pathlib import Path
from types import ModuleType

from boards.panels import Panel, Ws2812, address_lines
from boards.profile import Profile
from hal.console import Console
from hal.display import Display
from hal.drivers.file_storage import FileStorage
from hal.drivers.pi_ws2812 import SpiWs2812, transfer_size
from hal.drivers.stderr_serial import StderrSerial
from hal.drivers.system_clock import SystemClock
from hal.drivers.ws2812_chain import Chain, layout

PIO_DEVICE = Path("/dev/pio0")
SPI_LIMIT = Path("/sys/module/spidev/parameters/bufsiz")
_MANUAL = 'see "Raspberry Pi" in docs/building.md'


class HardwareError(OSError):
    """The message is one line: the cause and the cure."""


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
        extra = "pi" if isinstance(profile.panel, Ws2812) else "pi5-hub75"
        raise HardwareError(f"{error}; install Dotcade with its [{extra}] extra") from None
    except (OSError, RuntimeError, ValueError) as error:
        raise HardwareError(f"cannot start the hardware: {error}; {_MANUAL}") from None


def _assemble(profile: Profile, data_folder: Path) -> Console:
    # Blinka would offer to install its own NeoPixel support, which this does not use.
    os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
    from adafruit_blinka.agnostic import detector  # type: ignore[import-untyped]

    if not (detector.board.any_raspberry_pi or detector.board.any_raspberry_pi_5_board):
        raise HardwareError("this computer is not a Raspberry Pi; leave out --hardware to simulate")
    import board

    from hal.drivers.pi_buttons import PolledButtons
    from hal.drivers.pwm_buzzer import PwmBuzzer

    panel, clock = profile.panel, SystemClock()
    return Console(
        _ws2812(panel, board) if isinstance(panel, Ws2812) else _hub75(panel),
        PwmBuzzer(getattr(board, profile.buzzer)),
        PolledButtons([getattr(board, pin) for pin in profile.buttons], clock),
        clock,
        FileStorage(data_folder),
        StderrSerial(),
        profile.speed,
    )


def _ws2812(panel: Ws2812, board: ModuleType) -> Display:
    if not SPI_LIMIT.exists():
        raise HardwareError("SPI is off; run `sudo raspi-config nonint do_spi 0` and restart")
    needed = transfer_size(panel.width * panel.height)
    if int(SPI_LIMIT.read_text()) < needed:
        raise HardwareError(
            f"this panel takes {needed} bytes in one SPI transfer; add spidev.bufsiz=32768 to "
            "the line in /boot/firmware/cmdline.txt and restart"
        )
    os.environ["SPI_BUFSIZE"] = str(needed)  # Blinka's own limit; a pause would end the frame.
    places = layout(**panel.layout)
    chain = Chain(panel.width, panel.height, places, panel.colour_order, panel.max_level)
    return SpiWs2812(board.SPI(), chain)


def _hub75(panel: Panel) -> Display:
    # Without its device, Piomatter ends the whole process.
    if not os.access(PIO_DEVICE, os.R_OK | os.W_OK):
        raise HardwareError(f"cannot open {PIO_DEVICE}, which only a Pi 5 has; {_MANUAL}")
    from hal.drivers.pi_hub75 import BonnetHub75

    return BonnetHub75(panel.width, panel.height, address_lines(panel.height), panel.colour_order)
