"""A line on a serial port of a desktop or a Raspberry Pi, through pyserial. It needs CPython."""

import serial

from hal.clock import Clock, elapsed
from hal.line import BAUD, MOST_READ, Line

_REOPEN_MS = 1000
_BACKLOG = 4096


class SerialLine(Line):
    """A device that is missing at first raises OSError. One that goes later is waited for."""

    def __init__(self, device: str, clock: Clock) -> None:
        self.clock = clock
        self._port = serial.serial_for_url(
            device, baudrate=BAUD, timeout=0, write_timeout=0.05, exclusive=True
        )
        self._tried = clock.now()

    def read(self) -> bytes:
        try:
            if not self._port.is_open and elapsed(self._tried, self.clock.now()) >= _REOPEN_MS:
                self._tried = self.clock.now()
                self._port.open()
            return self._port.read(_BACKLOG)[-MOST_READ:]
        except OSError:
            self._port.close()
            return b""

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except serial.SerialTimeoutException:
            pass
        except OSError:
            self._port.close()

    def deinit(self) -> None:
        self._port.close()
