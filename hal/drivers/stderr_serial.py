"""The terminal as the serial console, for the desktop and the Raspberry Pi. It needs CPython."""

import sys
from contextlib import suppress

from hal.serial import Serial


class StderrSerial(Serial):
    def write(self, text: str) -> None:
        with suppress(OSError):  # The terminal may have gone, as when ssh drops.
            print(text, end="", file=sys.stderr, flush=True)
