"""What a Raspberry Pi's Linux must offer before a part can start. It needs CPython."""

import os
import sys
from pathlib import Path

PIO_DEVICE = Path("/dev/pio0")
MEMORY_DEVICE = Path("/dev/mem")
MODULES = Path("/sys/module")
SPI_LIMIT = Path("/sys/module/spidev/parameters/bufsiz")
I2C_DEVICE = Path("/dev/i2c-1")
INPUT_DEVICES = Path("/dev/input")
MANUAL = 'see "Raspberry Pi" in docs/building.md'
SPI_PINS = ("D7", "D8", "D9", "D10", "D11")
MOSI, SCLK = "D10", "D11"
I2C_ON = "sudo raspi-config nonint do_i2c 0"
SPI_ON = "Turn SPI on: sudo raspi-config nonint do_spi 0"
SPI_OFF = "Turn SPI off: sudo raspi-config nonint do_spi 1"


class HardwareError(OSError):
    """The message is one line: the cause and the cure."""


def spi_limit() -> int:
    """The most bytes that the kernel sends in one transfer."""
    if not SPI_LIMIT.exists():
        raise HardwareError("SPI is off; run `sudo raspi-config nonint do_spi 0` and restart")
    return int(SPI_LIMIT.read_text())


def leave_root(folder: Path) -> Path:
    """Become the user who ran sudo, for good. Gives their own for a folder in root's home."""
    name = os.environ.get("SUDO_USER")
    if sys.platform != "linux" or os.geteuid() or not name:
        return folder
    import pwd

    user, roots_home = pwd.getpwnam(name), Path.home()
    os.initgroups(name, user.pw_gid)  # Such as gpio and input, which the other parts need.
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    os.environ["HOME"] = user.pw_dir
    if folder.is_relative_to(roots_home):
        return Path(user.pw_dir) / folder.relative_to(roots_home)
    return folder
