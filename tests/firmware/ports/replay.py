"""Runs the real loop on any Python, as a host that makes the requests in a file, one a line.

Arguments: width, height, one colour or not, the file. Prints the picture's checksum and the pitch
at every turn of the loop, and whatever the firmware writes. Its calls are no deeper than those of a
board's drivers.
"""

import sys
from binascii import crc32

from firmware.memory import modules
from hal.buttons import Buttons
from hal.buzzer import Buzzer
from hal.clock import PERIOD, Clock
from hal.console import Console
from hal.display import Display
from hal.serial import Serial
from hal.storage import Storage


class Parts(Display, Buzzer, Clock, Serial):
    def __init__(self, width, height, requests):
        self.width, self.height = width, height
        self.pixels = bytearray(width * height)
        self.colours = self.shown = self.hertz = 0
        self.time = PERIOD - 50
        self.requests = requests
        self.asking = True

    def set_palette(self, colours):
        self.colours = crc32(repr(list(colours)).encode())

    def fill_rect(self, x, y, width, height, colour):
        row = bytes((colour,)) * width
        for start in range(y * self.width + x, (y + height) * self.width, self.width):
            self.pixels[start : start + width] = row

    def stamp(self, x, y, columns, colour):
        for bits in columns:
            at = y * self.width + x
            while bits:
                if bits & 1:
                    self.pixels[at] = colour
                bits >>= 1
                at += self.width
            x += 1

    def show(self):
        self.shown = crc32(self.pixels, self.colours)

    def rows(self):
        for start in range(0, len(self.pixels), self.width):
            yield bytes(self.pixels[start : start + self.width])

    def snapshot(self):
        return bytes(self.pixels)

    def tone(self, hertz):
        self.hertz = hertz

    def now(self):
        return self.time

    def sleep(self, ms):
        self.time = (self.time + ms) % PERIOD

    def read(self):
        print(self.shown, self.hertz)
        if not self.asking:
            return ""
        self.asking = False
        request = self.requests.readline()
        if not request:
            raise SystemExit
        return request

    def write(self, text):
        self.asking = self.asking or text.startswith("\n#<")
        print(text)


class Blank(Storage):
    def read(self, start=0, end=0):
        return b""

    def replace(self, parts):
        pass


class Untouched(Buttons):
    def poll(self):
        return None


parts = Parts(int(sys.argv[1]), int(sys.argv[2]), open(sys.argv[4]))  # noqa: SIM115
parts.mono = sys.argv[3] == "True"
console = Console(parts, parts, Untouched(), parts, Blank(), parts, 200_000)
modules.load("firmware.screens.logo").splash(parts)  # These lines are as in main.py.
modules.end()
import firmware.shell.shell  # noqa: E402, F401
from firmware.loop import run  # noqa: E402

run(console, 1, (), ("", 0, 0), 2)  # LARGE, a name that a compiled drive does not keep.
