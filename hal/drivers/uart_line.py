"""A line on a board's UART."""

from __future__ import annotations

import busio

from hal.line import BAUD, MOST_READ, Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from hal.clock import Clock


class UartLine(Line):
    def __init__(self, tx: Pin, rx: Pin, clock: Clock) -> None:
        self.clock = clock
        self._uart = busio.UART(tx, rx, baudrate=BAUD, timeout=0, receiver_buffer_size=MOST_READ)

    def read(self) -> bytes:
        waiting = self._uart.in_waiting  # A read of nothing would still allocate.
        return (waiting and self._uart.read(min(waiting, MOST_READ))) or b""

    def write(self, data: bytes) -> None:
        self._uart.write(data)

    def deinit(self) -> None:
        self._uart.deinit()
