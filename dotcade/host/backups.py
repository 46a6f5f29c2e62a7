"""Backup files, which hold a board's storage as the simulator's saves.bin does."""

import os
from itertools import count
from pathlib import Path

import click
from adafruit_board_toolkit.circuitpython_serial import repl_comports

from dotcade.errors import UserError
from firmware.saves import log
from firmware.saves.parser import parse
from hal.drivers.file_storage import FILE_NAME, write_atomically
from hal.storage import SIZE


def _file_meant(_context: click.Context, _parameter: click.Parameter, text: str) -> Path:
    path = Path(text)
    return path / FILE_NAME if path.is_dir() or text.endswith(("/", os.sep)) else path


def port_meant(port: str | None) -> str:
    found = [port] if port else [str(board.device) for board in repl_comports()]
    if not found:
        raise UserError("no CircuitPython board is plugged in; plug one in, or pass --port")
    if len(found) > 1:
        raise UserError(f"several boards are plugged in; pass --port {' or '.join(found)}")
    return found[0]


path_argument = click.argument("path", type=click.Path(), callback=_file_meant)
port_option = click.option(
    "--port",
    metavar="PORT",
    callback=lambda _context, _parameter, port: port_meant(port),
    help="A device, or any pyserial URL.  [default: the one board that is plugged in]",
)


def read_backup(path: Path) -> bytes:
    with path.open("rb") as file:
        stored = file.read(SIZE + 1)
    data = stored.rstrip(log.BLANK)
    if len(stored) > SIZE or not data.startswith(log.MAGIC):
        cause = "is not a file of Dotcade saves" if data else "holds no saves"
        raise UserError(f"{path} {cause}; `dotcade backup` makes one")
    state = parse(data)[1]
    if state == log.NEWER:
        raise UserError(f"{path} is from a newer Dotcade; upgrade this one and flash the board")
    if state == log.DAMAGED:
        raise UserError(f"{path} is damaged; use another backup")
    return data


def write_backup(path: Path, data: bytes, force: bool) -> None:
    if not data:
        raise UserError("the board has no saves yet, so nothing was written")
    if path.is_file() and not force:
        with path.open("rb") as file:
            if file.read(SIZE + 1).rstrip(log.BLANK) not in (b"", data):
                raise UserError(f"{path} exists; choose another name, or pass --force")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)


def set_aside(beside: Path, data: bytes) -> Path:
    """Write saves that are about to be replaced to a new file."""
    paths = (beside.with_name(f"replaced-{number}.bin") for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_atomically(path, data)
    return path


def describe(data: bytes) -> str:
    values, state = parse(data)
    if state == log.NEWER:
        return "the saves of a newer Dotcade"
    games = sum(key.startswith(("game:", "slot:")) for key in values)
    what = f"{games} game{'s' * (games != 1)}, with any scores and settings,"
    return what + " all that is left of damaged saves," * (state == log.DAMAGED)
