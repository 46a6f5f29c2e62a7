"""Stops the board's program while its files change, and starts the new one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial
from adafruit_board_toolkit.circuitpython_serial import repl_comports

from dotcade.errors import UserError

_INTERRUPT, _LEAVE_RAW_REPL, _RESTART = b"\x03", b"\x02", b"\x04"
_PROMPT = b">>> "
ANSWER_SECONDS = 5.0


def port_of(uid: str) -> str | None:
    """The console of that very board: another may be plugged in, and busy."""
    for port in repl_comports() if uid else ():
        if (port.serial_number or "").upper() == uid.upper():
            return str(port.device)
    return None


@contextmanager
def stopped(port: str | None, required: bool) -> Iterator[bool]:
    """Holds the board at its REPL, where writes do not restart it. Yields whether that worked."""
    console = _open_at_repl(port) if port else None
    if console is None:
        if required:
            raise UserError(f"no CircuitPython answers on {port}; close any program that uses it")
        yield False
        return
    try:
        yield True
        with suppress(OSError):
            console.write(_RESTART)
            time.sleep(0.1)  # Closing at once can drop the byte, and `flush` can wait for ever.
    finally:
        console.close()


def _open_at_repl(port: str) -> serial.Serial | None:
    try:
        console = serial.serial_for_url(port, 115200, timeout=0.3, write_timeout=1)
    except (OSError, ValueError):
        return None
    deadline = time.monotonic() + ANSWER_SECONDS
    heard = b""
    with suppress(OSError):
        while time.monotonic() < deadline:
            # "Press any key" swallows a byte, so this is repeated until the prompt comes.
            console.write(_INTERRUPT + _LEAVE_RAW_REPL)
            heard += console.read_until(_PROMPT)
            if _PROMPT in heard:
                return console
    console.close()
    return None
