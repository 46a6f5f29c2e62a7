"""Opens the line that `--listen` or `--join` asks for."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import click

from dotcade.errors import UserError
from hal.drivers.system_clock import SystemClock
from hal.drivers.tcp_line import TAKEN, WRONG_CODE, JoiningLine, ListeningLine, resolve
from hal.line import Line

_LOOPBACK = "127.0.0.1"
_CODE_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # None looks like another.
_CODE_LENGTH = 6
_ADDRESS = re.compile(r"(?:(?P<host>[\w.-]+|\[[\w:.]+\])?:)?(?P<port>\d{1,9})", re.ASCII)
_FIRST_ANSWER_MS = 300
_WANTS_CODE = "the listening console wants the code that it shows; give it with --code"


@contextmanager
def opened(listen: str | None, join: str | None, code: str | None) -> Iterator[Line | None]:
    if listen is not None and join is not None:
        raise click.UsageError("--listen cannot be used with --join.")
    if code is not None and not re.fullmatch(r"[A-Za-z0-9]{4,32}", code):
        raise click.UsageError("--code is 4 to 32 letters and digits.")
    line: Line
    if listen is not None:
        line = _listening(listen, (code or "").upper())
    elif join is not None and _ADDRESS.fullmatch(join):
        line = _joining(join, (code or "").upper())
    elif code is not None:
        raise click.UsageError("--code goes with --listen, or with --join HOST:PORT.")
    elif join is not None:
        line = _on_device(join)
    else:
        yield None
        return
    try:
        yield line
    finally:
        line.deinit()


def check_welcome(line: Line | None) -> None:
    """Raise UserError if the listener has turned the line down for good."""
    if isinstance(line, JoiningLine) and line.answer == WRONG_CODE:
        raise UserError(_WANTS_CODE)


def advice(line: Line | None) -> str | None:
    """What stands between this line and a connection, if anything."""
    if isinstance(line, ListeningLine) and not line.connected:
        address = ipaddress.ip_address(line.host)
        name = f"[{address}]" if address.version == 6 else address
        name = socket.gethostname() if address.is_unspecified else name
        code = f" --code {line.code}" * bool(line.code)
        return f"Listening. The other console gives: --join {name}:{line.port}{code}"
    if isinstance(line, JoiningLine) and not line.connected:
        causes = {WRONG_CODE: _WANTS_CODE, TAKEN: "the listening console has another player"}
        return f"Not joined: {causes.get(line.answer, 'nothing listens there yet')}."
    return None


def _host_and_port(option: str, text: str, lowest: int) -> tuple[str, int]:
    address = _ADDRESS.fullmatch(text)
    if not address or not lowest <= int(address["port"]) <= 0xFFFF:
        raise UserError(f"{option} takes [HOST:]PORT with a port from 1 to 65535, not {text!r}")
    host, port = (address["host"] or _LOOPBACK).strip("[]"), int(address["port"])
    try:
        return resolve(host, port)[1]
    except (socket.gaierror, UnicodeError):
        raise UserError(f"{option}: no computer is named {host!r}") from None


def _listening(text: str, code: str) -> ListeningLine:
    host, port = _host_and_port("--listen", text, 0)
    if not (code or ipaddress.ip_address(host).is_loopback):
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
    try:
        line = ListeningLine(host, port, code, SystemClock())
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise UserError(f"cannot listen on {text}: {cause}; try another port or address") from None
    click.echo(advice(line), err=True)
    return line


def _joining(text: str, code: str) -> JoiningLine:
    """A listener that is already there can turn a wrong code down before a window opens."""
    line = JoiningLine(*_host_and_port("--join", text, 1), code, SystemClock())
    for _ in range(_FIRST_ANSWER_MS // 10):
        if not line.answer:
            line.read()
            line.clock.sleep(10)
    if line.answer == WRONG_CODE:
        line.deinit()
    check_welcome(line)
    return line


def _on_device(device: str) -> Line:
    from hal.drivers.serial_line import SerialLine  # Only a device needs pyserial.

    try:
        return SerialLine(device, SystemClock())
    except (OSError, ValueError) as error:
        raise UserError(f"--join takes HOST:PORT or a serial device: {error}") from None
