"""Game files on a disk. docs/formats.md describes each format.

The other modules here also run on the page, so they keep to what MicroPython has.
"""

import logging
from pathlib import Path

from dotcade.errors import UserError
from dotcade.files import formats
from dotcade.files.formats import FORMATS, formats_for
from dotcade.files.stones import has_position
from dotcade.files.text import FormatError
from firmware.model.record import Record
from hal.drivers.file_storage import write_atomically

LARGEST = 1_000_000


def read_game(path: Path | str, number: int | None = None) -> Record:
    """The game of that number, from 1. With none, the first, and a warning if there are more."""
    path = Path(path)
    suffix, data = path.suffix.lower(), _contents(path)
    if number is None and (count := len(formats.titles(suffix, data))):
        logging.getLogger(__name__).warning("%s holds %d games; this is the first.", path, count)
    try:
        return formats.parse(suffix, data, number or 1)
    except FormatError as error:
        raise UserError(f"{path}: {error}") from error


def titles_in(path: Path) -> list[str]:
    """Of the file's games, if it has several."""
    return formats.titles(path.suffix.lower(), _contents(path))


def _contents(path: Path) -> bytes:
    if path.suffix.lower() not in FORMATS:
        raise UserError(f"{path}: not a game file; its name must end in {' or '.join(FORMATS)}")
    try:
        if path.exists() and not path.is_file():  # Reading a pipe would wait for ever.
            raise UserError(f"{path}: not a plain file")
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > LARGEST:
        raise UserError(f"{path}: larger than 1 MB, which no game file is")
    return data


def write_game(path: Path | str, record: Record, opened_from: bytes = b"", number: int = 1) -> None:
    """With the contents of the file that the game was `opened_from`, keep what else that held."""
    path = Path(path)
    suffixes = formats_for(record)
    if path.suffix.lower() not in suffixes:
        held = "a game from a set position" if has_position(record) else record.game
        raise UserError(f"{path}: to hold {held}, end the name in {' or '.join(suffixes)}")
    data = formats.dump(path.suffix.lower(), record, opened_from, number)
    if len(data) > LARGEST:
        raise UserError(f"{path}: this game has too many moves for a file of 1 MB")
    write_file(path, data)


def write_file(path: Path, data: bytes) -> None:
    """On failure, a file that was already there is unharmed."""
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from error
