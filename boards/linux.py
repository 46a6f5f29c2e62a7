"""What a Raspberry Pi's Linux must offer before a part can start. It needs CPython."""

from pathlib import Path

PIO_DEVICE = Path("/dev/pio0")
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
