"""A board without hardware: the real loop, with its console on a local TCP port.

It runs on MicroPython as well as CPython. Arguments: the port, then the profile's name, width,
height, darkest level, one colour or not, and speed, then its size of heap, its lineup as JSON,
and the names of any added games.
"""

import errno
import gc
import json
import socket
import sys
import time

# This process never really restarts, so its table of names grows now, while there is room.
try:
    with open("names.txt") as names:
        for name in names:
            hasattr(sys, name.strip())
            gc.collect()
except OSError:
    pass  # It runs from source.

if hasattr(gc, "mem_free"):

    class BoardsCollector:
        """Objects here are twice a board's size, and the firmware goes by a board's free bytes."""

        collect, mem_alloc = staticmethod(gc.collect), staticmethod(gc.mem_alloc)

        @staticmethod
        def mem_free():
            return gc.mem_free() // 2

    sys.modules["gc"] = BoardsCollector

from firmware.loop import run
from firmware.memory.modules import load
from hal.clock import PERIOD, Clock
from hal.console import Console
from hal.drivers.nvm_storage import NvmStorage
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.storage import SIZE

# By `load`, since a compiled drive has them in one file with a host's session.
virtual, virtual_input = load("hal.virtual"), load("hal.virtual_input")


class WallClock(Clock):
    """Wraps soon after the start."""

    def __init__(self):
        self._zero = time.time_ns()

    def now(self):
        return (virtual_input.START_MS + (time.time_ns() - self._zero) // 1_000_000) % PERIOD

    def sleep(self, ms):
        time.sleep(ms / 1000)


class SocketSerial(Serial):
    """Serves the latest caller."""

    def __init__(self, port):
        self._server = socket.socket()
        self._server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._server.bind(socket.getaddrinfo("127.0.0.1", port)[0][-1])
        self._server.listen(4)
        self._server.setblocking(False)
        self._host = None

    def read(self):
        try:
            caller = self._server.accept()[0]
        except OSError:
            pass
        else:
            if self._host:
                self._host.close()
            self._host = caller
            caller.setblocking(False)
            caller.setsockopt(6, 1, 1)  # TCP_NODELAY, for which MicroPython has no name.
        try:
            data = self._host.recv(256) if self._host else b""
        except OSError:
            return ""
        return bytes(byte if byte < 128 else ord("?") for byte in data).decode()

    def write(self, text):
        data = text.replace("\n", "\r\n").encode()
        while data and self._host:
            try:
                data = data[self._host.send(data) :]
            except OSError as error:
                if error.errno != errno.EAGAIN:
                    return


def main(port, name, width, height, darkest, mono, speed, heap_size, lineup, *added):
    display = Framebuffer(int(width), int(height), int(darkest), mono == "True")
    flash = NvmStorage(
        bytearray(b"\xff" * SIZE), load, "hal.drivers.rewriting", display.suspend, True
    )
    parts = (
        virtual.VirtualBuzzer(),
        virtual_input.VirtualButtons(),
        WallClock(),
        flash,
        SocketSerial(int(port)),
    )
    lineup = json.loads(lineup)
    print("listening")
    console = Console(display, *parts, int(speed))
    buttons = console.buttons
    while True:  # Where a board would restart.
        console.buttons = buttons
        run(console, 1, added, (name, 0, console.clock.now()), int(heap_size), lineup)


main(*sys.argv[1:])
