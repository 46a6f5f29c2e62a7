"""A Raspberry Pi under the real Blinka, with stand-ins only for what talks to the kernel."""

import json
import os
import time
from contextlib import chdir, contextmanager
from enum import Enum
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from tests.stand_ins import installed

_BLINKA = ("adafruit_blinka", "adafruit_platformdetect", "microcontroller", "board", "busio")
_BLINKA += ("digitalio", "pwmio", "adafruit_bus_device", "adafruit_max7219")
_LINE = SimpleNamespace(
    Value=Enum("Value", "INACTIVE ACTIVE"),
    Bias=Enum("Bias", "DISABLED PULL_UP PULL_DOWN"),
    Direction=Enum("Direction", "INPUT OUTPUT"),
)


class RaspberryPi:
    def __init__(self, folder, model):
        self.model = model
        self.grounded, self.claimed = set(), set()
        self.reads = 0
        self.transfers = []
        self.i2c = {}  # The parts on the bus, by their addresses.
        self.listeners = {}  # Each is told of its GPIO's level.
        self.on_spi = self.transfers.append
        self.folder = folder
        (folder / "i2c-1").touch()
        self.spi = self.pwm = self.frame = None
        self.spi_limit, self.pio = folder / "bufsiz", folder / "pio0"
        self.spi_limit.write_text("4096\n")
        if model == "RASPBERRY_PI_5":
            self.pio.touch()
        self.memory = folder / "mem"  # Its absence stands for not being root.
        self.memory.touch()
        self.matrix = None

    def ground(self, pin, grounded):
        """Returns once the buttons have been scanned a few times."""
        (self.grounded.add if grounded else self.grounded.discard)(int(pin[1:]))
        enough, deadline = self.reads + 4 * len(self.claimed), time.monotonic() + 10
        while self.reads < enough:
            assert time.monotonic() < deadline, "nothing scans the buttons"
            time.sleep(0.001)

    def claim(self, gpio):
        if gpio in self.claimed:
            raise OSError(16, "Device or resource busy")
        self.claimed.add(gpio)

    @contextmanager
    def running(self):
        forced = {"BLINKA_FORCEBOARD": self.model, "BLINKA_FORCECHIP": "BCM2XXX"}
        revision = "from /proc/cpuinfo"
        if self.model == "GENERIC_LINUX_PC":
            forced["BLINKA_FORCECHIP"], revision = "GENERIC_X86", None
        modules = {
            "gpiod": _gpiod(self),
            "adafruit_blinka_raspberry_pi_pwm": _native_pwm(self),
            "adafruit_blinka_raspberry_pi5_piomatter": _piomatter(self),
            "rgbmatrix": _rgbmatrix(self),
        }
        pins = "adafruit_blinka.microcontroller.generic_linux.raspberry_pi_pin"
        with (
            patch.multiple(
                "boards.linux",
                SPI_LIMIT=self.spi_limit,
                PIO_DEVICE=self.pio,
                MEMORY_DEVICE=self.memory,
                MODULES=self.folder,
                I2C_DEVICE=self.folder / "i2c-1",
                INPUT_DEVICES=self.folder,
            ),
            patch.dict(os.environ, forced | {"SUDO_USER": ""}),
            installed(modules, also_forget=_BLINKA),
            patch("adafruit_platformdetect.board.Board._pi_rev_code", lambda board: revision),
            patch(f"{pins}._chip_paths", lambda: [Path("gpiochip0")]),
            patch("Adafruit_PureIO.spi.SPI", lambda device: _Spidev(self, device)),
            patch("Adafruit_PureIO.smbus.SMBus", lambda bus: _I2cdev(self, bus)),
        ):
            yield self


def _gpiod(pi):
    class Request:
        def __init__(self, config, consumer):
            (self._gpio,) = config
            pi.claim(self._gpio)

        def reconfigure_lines(self, config):
            self._settings = config[self._gpio]

        def get_value(self, gpio):
            assert self._settings.bias is _LINE.Bias.PULL_UP, "a floating input reads anything"
            assert gpio in pi.claimed
            pi.reads += 1
            return _LINE.Value.INACTIVE if gpio in pi.grounded else _LINE.Value.ACTIVE

        def set_value(self, gpio, value):
            if listener := pi.listeners.get(f"D{gpio}"):
                listener(value is _LINE.Value.ACTIVE)

        def release(self):
            pi.claimed.remove(self._gpio)

    info = SimpleNamespace(label="pinctrl-bcm2711", num_lines=58)
    chip = SimpleNamespace(get_info=lambda: info, request_lines=Request, close=lambda: None)
    return SimpleNamespace(
        __version__="2.2.2", line=_LINE, LineSettings=SimpleNamespace, Chip=lambda path: chip
    )


def _native_pwm(pi):
    class PWMOut:
        def __init__(self, pin, *, frequency, duty_cycle, variable_frequency):
            self._gpio, self.frequency, self.duty_cycle = pin.id, frequency, duty_cycle
            pi.claim(pin.id)
            pi.pwm = self

        def __setattr__(self, name, value):
            if name == "frequency" and not 1 <= value <= 10_000:
                raise ValueError("software PWM spans 1 to 10000 Hz")
            super().__setattr__(name, value)

        def sounding(self):
            return self.frequency if 0 < self.duty_cycle < 65535 else 0

        def deinit(self):
            pi.claimed.remove(self._gpio)

    return SimpleNamespace(PWMOut=PWMOut)


class _Spidev:
    def __init__(self, pi, device):
        assert device == (0, 0)
        self._pi = pi
        self._chunk = int(os.environ.get("SPI_BUFSIZE", 4096))
        pi.spi = self

    def writebytes(self, data):
        for start in range(0, len(data), self._chunk):
            chunk = bytes(data[start : start + self._chunk])
            if len(chunk) > int(self._pi.spi_limit.read_text()):
                raise OSError(90, "Message too long")
            self._pi.on_spi(chunk)


class _I2cdev:
    def __init__(self, pi, bus):
        assert bus == 1
        self._pi = pi

    def write_bytes(self, address, data):
        self._part(address).write(bytes(data))

    def read_bytes(self, address, count):
        return bytearray(self._part(address).read(count))

    def read_byte(self, address):
        self._part(address)
        return 0

    write_quick = read_byte

    def _part(self, address):
        if address not in self._pi.i2c:
            raise OSError(121, "Remote I/O error")
        return self._pi.i2c[address]


def _piomatter(pi):
    colorspaces = Enum("Colorspace", {"RGB565": 2, "RGB888Packed": 3, "RGB888": 4})
    pinouts = Enum("Pinout", "AdafruitMatrixBonnet Active3")

    def geometry(width, height, n_addr_lines):
        assert height == 2 << n_addr_lines, "it would stack the panels by itself"
        return width * height

    class PioMatter:
        def __init__(self, colorspace, pinout, framebuffer, geometry):
            assert pinout is pinouts.AdafruitMatrixBonnet
            self._buffer = memoryview(framebuffer)
            if self._buffer.nbytes != geometry * colorspace.value:
                raise RuntimeError("Framebuffer size must match the geometry")

        def show(self):
            """Leaves in `frame` each channel's share of the time, out of 1023."""
            pi.frame = [max(v, round(1023 * (v / 255) ** 2.2)) for v in self._buffer]

    return SimpleNamespace(
        Colorspace=colorspaces, Pinout=pinouts, Geometry=geometry, PioMatter=PioMatter
    )


# Those of the binding's RGBMatrixOptions, which takes no others.
_OPTIONS = """hardware_mapping rows cols chain_length parallel pwm_bits pwm_lsb_nanoseconds
    brightness scan_mode multiplexing row_address_type disable_hardware_pulsing show_refresh_rate
    inverse_colors led_rgb_sequence pixel_mapper_config panel_type pwm_dither_bits daemon
    limit_refresh_rate_hz gpio_slowdown drop_privileges drop_priv_user drop_priv_group"""
# By default the emulator serves a web page. It reads this from the working folder, even on import.
_NO_SERVER = {"display_adapter": "raw", "allow_adapter_fallback": False, "pixel_size": 1}


def _rgbmatrix(pi):
    """RGBMatrixEmulator, with the ways in which the real library ends a program."""

    class Options:
        __slots__ = _OPTIONS.split()

    def matrix(options):
        assert pi.memory.exists(), "no matrix is made, and the binding crashes on that"
        assert not getattr(options, "drop_privileges", True), "`daemon` cannot write the saves"
        pulses = options.hardware_mapping.endswith("pwm") and not options.disable_hardware_pulsing
        assert not (pulses and (pi.folder / "snd_bcm2835").exists()), "it calls exit(1)"
        (pi.folder / "emulator_config.json").write_text(json.dumps(_NO_SERVER))
        with chdir(pi.folder):
            import RGBMatrixEmulator

            emulated = RGBMatrixEmulator.RGBMatrixOptions()
        assert emulated.display_adapter.__name__ == "RawAdapter"
        emulated.display_adapter.INSTANCE = None
        vars(emulated).update(
            {n: getattr(options, n) for n in Options.__slots__ if hasattr(options, n)}
        )
        pi.matrix = RGBMatrixEmulator.RGBMatrix(emulated)
        return pi.matrix

    return SimpleNamespace(
        __spec__=ModuleSpec("rgbmatrix", None), RGBMatrixOptions=Options, RGBMatrix=matrix
    )
