"""CircuitPython's USB console, used so that it can never hold up the game."""

from __future__ import annotations

from supervisor import ticks_ms

from hal.clock import elapsed
from hal.serial import Serial

TYPE_CHECKING = False
if TYPE_CHECKING:
    import usb_cdc

_PATIENCE_MS = 250


class UsbSerial(Serial):
    """Works on bytes: `sys.stdin` would wait for the rest of what looks like a UTF-8 letter."""

    def __init__(self, port: usb_cdc.Serial) -> None:
        port.timeout = port.write_timeout = 0
        self._port = port
        self._stalled = False

    def read(self) -> str:
        waiting = self._port.in_waiting
        if not waiting:
            return ""
        data = self._port.read(waiting) or b"?"
        if max(data) > 127:
            data = bytes(byte if byte < 128 else ord("?") for byte in data)
        return data.decode()

    def write(self, text: str) -> None:
        port = self._port
        rest = memoryview(text.replace("\n", "\r\n").encode())
        last_taken = ticks_ms()
        while rest and port.connected:
            taken = port.write(rest)
            if taken:
                rest = rest[taken:]
                last_taken = ticks_ms()
                self._stalled = False
            elif self._stalled or elapsed(last_taken, ticks_ms()) > _PATIENCE_MS:
                self._stalled = True  # The host has the port open but does not read it.
                return
