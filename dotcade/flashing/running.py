"""Stops the board's program while its files change, and starts the new one."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial
from adafruit_board_toolkit.circuitpython_serial import repl_comports

from dotcade.errors import UserError

_INTERRUPT, _LEAVE_RAW_REPL, _RESTART = b"\x03", b"\x02", b"\x04"
_PROMPT = b">>> "
ANSWER_SECONDS = 5.0
FIRST_LINE = "Dotcade: starting"
START_SECONDS = 6.0
IMPORT_SECONDS = 2.0  # A damaged module is found only after the first line.
# A traceback's frame, which looks like this in each of CircuitPython's languages.
_FRAME = re.compile(r"^  \S.*(\.py|firmware\.|hal\.|boards\.)", re.MULTILINE)
_ESCAPES = re.compile(r"\x1b\].*?(\x1b\\|\Z)|\x1b\[[\d;]*\w|[\0-\x09\x0b-\x1f\x7f-\x9f]", re.DOTALL)
_MOST_LINES = 30
# As hal.drivers.rewriting finds it out.
_IN_ONE_PIECE = (
    "(lambda gc: gc.collect() or len({{(lambda used: open(path, 'rb') and gc.mem_alloc() - used)"
    "(gc.mem_alloc()) for path in (b'/{}', b'/boot_out.txt')}}) == 1)(__import__('gc'))"
)
_READ_ONLY = "__import__('storage').getmount('/').readonly"
_RESET = b"__import__('microcontroller').reset()\r"


class NotStartedError(UserError):
    """`said` is the board's last lines."""

    def __init__(self, heard: str) -> None:
        self.said = [line for line in heard.split("\n") if line.strip()][-_MOST_LINES:]
        cure = "eject the drive and press reset; if it stays dark, see docs/flashing.md"
        if "safe mode" in heard:
            cure = "the board is in safe mode, so eject the drive and press reset once"
        super().__init__(f"the files are copied, but the console did not start; {cure}")


class Repl:
    def __init__(self, console: serial.Serial) -> None:
        self._console = console

    def is_in_one_piece(self, name: str) -> bool | None:
        """Of a file at the top of the drive. Only the board can tell."""
        return self.truth_of(_IN_ONE_PIECE.format(name))

    def truth_of(self, expression: str) -> bool | None:
        """None if the board does not say."""
        heard, deadline = b"", time.monotonic() + ANSWER_SECONDS
        with suppress(OSError):
            self._console.write(f"print('=' * 2, {expression})\r".encode())
            while time.monotonic() < deadline:
                heard += self._console.read_until(_PROMPT)
                if answer := re.search(rb"== (True|False)|\w+Error", heard):
                    return answer[1] == b"True" if answer[1] else None
        return None


def port_of(uid: str) -> str | None:
    """The console of that very board: another may be plugged in, and busy."""
    for port in repl_comports() if uid else ():
        if (port.serial_number or "").upper() == uid.upper():
            return str(port.device)
    return None


def ask(port: str | None, expression: str) -> bool | None:
    """Stops the board's program for the moment that it takes. None if the board does not say."""
    console = _open_at_repl(port) if port else None
    if console is None:
        return None
    with console:
        answer = Repl(console).truth_of(expression)
        with suppress(OSError):
            console.write(_RESTART)
    return answer


@contextmanager
def stopped(port: str | None, required: bool) -> Iterator[Repl | None]:
    """Holds the board at its REPL, where writes do not restart it. Yields that, if it worked.

    Afterwards it restarts the board, and raises NotStartedError unless the console comes up.
    """
    console = _open_at_repl(port) if port else None
    if console is None:
        if required:
            raise UserError(f"no CircuitPython answers on {port}; close any program that uses it")
        yield None
        return
    try:
        repl = Repl(console)
        yield repl
        needs_boot = repl.truth_of(_READ_ONLY)
        heard = _restart(console)
        if FIRST_LINE not in heard or _FRAME.search(heard):
            raise NotStartedError(heard)
        if needs_boot and _reach_repl(console):  # Only a reset runs a new boot.py.
            with suppress(OSError):
                console.write(_RESET)
                console.read_until(_PROMPT)
    finally:
        console.close()


def _restart(console: serial.Serial) -> str:
    """Gives what the board says as it starts."""
    heard, began = b"", False
    deadline = time.monotonic() + START_SECONDS
    with suppress(OSError):
        console.reset_input_buffer()  # The old program's last words.
        console.write(_RESTART)
        while time.monotonic() < deadline:
            heard += console.read_until(size=256)
            if not began and FIRST_LINE.encode() in heard:
                began, deadline = True, time.monotonic() + IMPORT_SECONDS
    return _ESCAPES.sub("", heard.decode(errors="replace"))


def _open_at_repl(port: str) -> serial.Serial | None:
    try:
        console = serial.serial_for_url(port, 115200, timeout=0.3, write_timeout=1)
    except (OSError, ValueError):
        return None
    if _reach_repl(console):
        return console
    console.close()
    return None


def _reach_repl(console: serial.Serial) -> bool:
    deadline = time.monotonic() + ANSWER_SECONDS
    heard = b""
    with suppress(OSError):
        while time.monotonic() < deadline:
            # "Press any key" swallows a byte, so this is repeated until the prompt comes.
            console.write(_INTERRUPT + _LEAVE_RAW_REPL)
            heard += console.read_until(_PROMPT)
            if _PROMPT in heard:
                return True
    return False
