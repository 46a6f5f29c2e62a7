"""CircuitPython's hardware modules, refusing what the real ones refuse (see refusals.py).

A `Machine` is the outside of the board: tests read its LEDs and work its pins.
"""

import importlib
from array import array
from collections import deque
from contextlib import contextmanager
from types import ModuleType, SimpleNamespace
from unittest.mock import patch

from boards.catalogue import BOARDS
from boards.startup import settings_source
from hal.clock import PERIOD
from tests.stand_ins import bitmaps, buses, installed, pybadge
from tests.stand_ins.pins import Pin, PinUser, within


class DigitalInOut(PinUser):
    def __init__(self, pin):
        self.claim([pin])
        self.is_output, self._pull = False, None

    def switch_to_input(self, pull=None):
        self.check()
        self.is_output, self._pull = False, pull

    def switch_to_output(self, value=False):
        self.check()
        self.is_output = True
        self.value = value

    @property
    def value(self):
        self.check()
        if self.pins[0].name == "BUTTON_OUT":
            return self.machine.shift_register.output
        assert self._pull == "up", "a floating input reads anything"
        return not self.pins[0].grounded

    @value.setter
    def value(self, high):
        self.check()
        assert self.is_output
        if listener := self.machine.listeners.get(self.pins[0].name):
            listener(high)


class AnalogIn(PinUser):
    def __init__(self, pin):
        if pin.name not in pin.machine.board.analog:
            raise ValueError("Invalid pin")
        self.claim([pin])

    @property
    def value(self):
        self.check()
        return self.pins[0].level


def neopixel_write(line, data, /):
    if not isinstance(line, DigitalInOut):
        raise TypeError("digitalinout must be of type DigitalInOut")
    line.check()
    assert line.is_output
    line.machine.chain = bytes(memoryview(data))


class PWMOut(PinUser):
    def __init__(self, pin, *, duty_cycle=0, frequency=500, variable_frequency=False):
        self.claim([pin])
        self._variable = variable_frequency
        self._duty = within(duty_cycle, 0, 65535)
        self._hertz = within(frequency, 1, 62_500_000)

    def __setattr__(self, name, value):
        if name == "frequency":
            self.check()
            if not self._variable:
                raise AttributeError("PWM frequency not writable")
            name, value = "_hertz", within(value, 1, 62_500_000)
        elif name == "duty_cycle":
            self.check()
            name, value = "_duty", within(value, 0, 65535)
        elif name not in ("pins", "machine", "_variable", "_duty", "_hertz"):
            raise AttributeError(name)
        super().__setattr__(name, value)

    def sounding(self):
        return self._hertz if 0 < self._duty < 65535 else 0


class Event:
    __slots__ = ("key_number", "pressed", "timestamp")


class EventQueue:
    def __init__(self, size):
        self._size, self._events, self._overflowed = size, deque(), False

    overflowed = property(lambda self: self._overflowed)

    def record(self, *event):
        if len(self._events) == self._size:
            self._overflowed = True  # It is the newest event that is lost.
        else:
            self._events.append(event)

    def get_into(self, event):
        if not isinstance(event, Event):
            raise TypeError("event must be of type Event")
        if not self._events:
            return False
        event.key_number, event.pressed, event.timestamp = self._events.popleft()
        return True

    def clear(self):
        self._events.clear()
        self._overflowed = False


class Keys(PinUser):
    """As in 9.2.8, a key that is down from the start reports only its release."""

    def __init__(
        self,
        pins,
        *,
        value_when_pressed,
        pull=True,
        interval=0.02,
        max_events=64,
        debounce_threshold=1,
    ):
        within(debounce_threshold, 1, 127)
        assert pull and not value_when_pressed, "the buttons are wired to ground"
        self.claim(pins)
        self.events = EventQueue(max_events)


class ShiftRegisterKeys(PinUser):
    def __init__(self, *, clock, data, latch, key_count, value_when_pressed, **timing):
        assert value_when_pressed and key_count == 8, "that is not how a PyBadge is wired"
        assert timing.keys() <= {"interval", "debounce_threshold"}
        self.claim([clock, data, latch])
        self.events = self.machine.shift_register.events = EventQueue(64)


class RGBMatrix(array, PinUser):
    def __new__(
        cls,
        *,
        width,
        bit_depth,
        rgb_pins,
        addr_pins,
        clock_pin,
        latch_pin,
        output_enable_pin,
        height=0,
        doublebuffer=True,
        tile=1,
        serpentine=True,
    ):
        rows = (2 << len(addr_pins)) * within(tile, 1, 127)
        within(bit_depth, 1, 6)
        if len(rgb_pins) != 6 or height not in (0, rows):
            raise ValueError("the pins contradict the height")
        matrix = super().__new__(cls, "H", [0xFFFF] * (width * rows))  # It starts out unclean.
        matrix.claim([*rgb_pins, *addr_pins, clock_pin, latch_pin, output_enable_pin])
        assert matrix.machine.displays_released, "an earlier run's matrix would still hold the pins"
        matrix.width, matrix.height, matrix.bit_depth = width, rows, bit_depth
        matrix.doublebuffer, matrix.brightness = doublebuffer, 1
        matrix.stacked = tile, serpentine
        matrix.machine.matrix = matrix
        return matrix

    def __setattr__(self, name, value):
        super().__setattr__(name, value)
        if name == "brightness":  # Resuming refreshes.
            self.refresh()

    def refresh(self):
        self.check()
        if self.brightness:
            self._shown = self.tolist()

    def lit(self):
        """Each LED as 0xRRGGBB, from the bits that are scanned out."""
        top = (1 << self.bit_depth) - 1

        def colour(pixel):
            fields = (pixel >> end - self.bit_depth & top for end in (16, 11, 5))
            return int.from_bytes(bytes(field * 255 // top for field in fields))

        colours = {pixel: colour(pixel) for pixel in set(self._shown)}
        return [colours[pixel] for pixel in self._shown]


class Nvm:
    def __init__(self, machine, chip):
        self._machine, self._appends = machine, chip.nvm_appends
        blank = b"\0" if chip.name.startswith("ESP32") else b"\xff"
        self.data = bytearray(blank * (4096 if chip.nvm_appends else 8192))
        self.erases = 0
        self.worn_out = False

    def __len__(self):
        return len(self.data)

    def __getitem__(self, part):
        return self.data[part]

    def __setitem__(self, part, data):
        if len(memoryview(data)) != len(self.data[part]):
            raise ValueError("Slice and value different lengths.")
        if self.worn_out:
            raise RuntimeError("Unable to write to nvm.")
        if not self._appends or self.data[part].strip(b"\xff"):
            matrix = self._machine.matrix
            assert matrix is None or not matrix.brightness, "an erase would freeze a row, lit"
            self.erases += 1
        self.data[part] = data


class UsbConsole:
    """Takes 64 bytes at a time while the host reads, and none once it has stopped."""

    def __init__(self, machine):
        self._machine = machine
        self.timeout = self.write_timeout = None
        self.connected = self.host_reads = True
        self.incoming, self.outgoing = bytearray(), bytearray()

    in_waiting = property(lambda self: len(self.incoming))

    def read(self, size):
        assert self.timeout == 0 or size <= self.in_waiting, "this read would block"
        data, self.incoming = bytes(self.incoming[:size]), self.incoming[size:]
        return data

    def write(self, data):
        assert self.write_timeout == 0, "this write could block"
        self._machine.advance(1)
        taken = memoryview(data)[: 64 * self.host_reads]
        self.outgoing += taken
        return len(taken) or None


class Machine:
    def __init__(self, board_id):
        self.board = board = BOARDS[board_id]
        self.board_id = board_id
        self.pins = {name: Pin(self, name) for name in board.pins}
        self.ms = PERIOD - 20
        self.nvm = Nvm(self, board.chip)
        self.usb = UsbConsole(self)
        self.runtime = SimpleNamespace(
            autoreload=True, safe_mode_reason="NONE", run_reason="STARTUP"
        )
        self.matrix = self.chain = None
        self.displays_released = False
        self.i2c = {}  # The parts on the bus, by their addresses.
        self.spi = None  # What takes the bytes.
        self.screen = pybadge.Screen() if board.screen else None
        self.shift_register = pybadge.ShiftRegister(self)
        self.listeners = dict(self.shift_register.inputs)  # Each is told of its pin's level.
        self.resets = self._readings = self.waited_us = self.us = self.leaked_mutexes = 0

    def advance(self, ms):
        self.us += 1000 * ms
        self.ms = (self.ms + round(ms)) % PERIOD

    def ground(self, name, grounded):
        pin = self.pins[name]
        pin.grounded = grounded
        if isinstance(pin.owner, Keys):
            pin.owner.events.record(pin.owner.pins.index(pin), grounded, self.ms)

    def _ticks_ms(self):
        """Time also passes for a program that keeps asking for it."""
        self._readings += 1
        self.advance(self._readings % 50 == 0)
        return self.ms

    def _delay_us(self, microseconds):
        self.waited_us += microseconds
        self.us += microseconds

    def _reset(self):
        self.resets += 1

    def _release_displays(self):
        self.displays_released = True

    def _sleep(self, seconds):
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.advance(seconds * 1000)

    @contextmanager
    def running(self):
        modules = {
            "analogio": {"AnalogIn": AnalogIn},
            "audiocore": {"RawSample": pybadge.RawSample},
            "audioio": {"AudioOut": pybadge.AudioOut},
            "bitmaptools": bitmaps.BITMAPTOOLS,
            "board": self.pins | {"board_id": self.board_id, "DISPLAY": self.screen},
            "busio": {"I2C": buses.I2C, "SPI": buses.SPI, "UART": buses.UART},
            "digitalio": {"DigitalInOut": DigitalInOut, "Pull": SimpleNamespace(UP="up")},
            "displayio": {"release_displays": self._release_displays} | pybadge.DISPLAYIO,
            "keypad": {"Keys": Keys, "Event": Event, "ShiftRegisterKeys": ShiftRegisterKeys},
            "microcontroller": {
                "Pin": Pin,
                "nvm": self.nvm,
                "reset": self._reset,
                "delay_us": self._delay_us,
            },
            "neopixel_write": {"neopixel_write": neopixel_write},
            "pwmio": {"PWMOut": PWMOut},
            "rgbmatrix": {"RGBMatrix": RGBMatrix},
            "supervisor": {
                "ticks_ms": self._ticks_ms,
                "runtime": self.runtime,
                "RunReason": SimpleNamespace(SUPERVISOR_RELOAD="SUPERVISOR_RELOAD"),
                "SafeModeReason": SimpleNamespace(BROWNOUT="BROWNOUT"),
            },
            "usb_cdc": {"console": self.usb},
            "boards.settings": {},
        }
        made = {name: ModuleType(name) for name in modules}
        for name, contents in modules.items():
            vars(made[name]).update(contents)
        with (
            installed(made),
            patch("boards.settings", made["boards.settings"], create=True),
            patch("time.sleep", self._sleep),
        ):
            yield self

    def boot(self, profile):
        """The console, built as it is on a board: from the settings that flashing writes."""
        exec(settings_source(profile), vars(importlib.import_module("boards.settings")))
        return importlib.import_module("boards.boot").build_console()
