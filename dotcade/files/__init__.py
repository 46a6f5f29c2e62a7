"""Game files. The extension picks the format; docs/formats.md describes each."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dotcade.errors import UserError
from dotcade.files import native, psq, sgf, xvo
from dotcade.files.text import FormatError
from firmware.model.record import Record
from hal.drivers.file_storage import write_atomically

LARGEST = 1_000_000


class Format(NamedTuple):
    game: str | None  # None holds any game.
    parse: Callable[[bytes], Record]
    dump: Callable[[Record], bytes]
    # For files that hold more than a record does: the new contents, given the old.
    update: Callable[[Record, bytes], bytes] | None = None


FORMATS = {
    ".dotcade": Format(None, native.parse, native.dump),
    ".psq": Format("gomoku", psq.parse, psq.dump),
    ".sgf": Format("gomoku", sgf.parse, sgf.dump, sgf.update),
    ".xvo": Format("four", xvo.parse, xvo.dump),
}


def formats_for(game: str) -> list[str]:
    """The extensions that can hold this game. The first loses nothing."""
    return [suffix for suffix, form in FORMATS.items() if form.game in (None, game)]


def read_game(path: Path | str) -> Record:
    """The built-in games are checked by replay; a user's own is left to its rules."""
    path = Path(path)
    form = FORMATS.get(path.suffix.lower())
    if form is None:
        raise UserError(f"{path}: not a game file; its name must end in {' or '.join(FORMATS)}")
    try:
        if path.exists() and not path.is_file():  # Reading a pipe would wait for ever.
            raise FormatError("not a plain file")
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
        if len(data) > LARGEST:
            raise FormatError("larger than 1 MB, which no game file is")
        if not data:
            raise FormatError("the file is empty")
        return form.parse(data)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from error
    except FormatError as error:
        raise UserError(f"{path}: {error}") from error


def write_game(path: Path | str, record: Record, opened_from: bytes = b"") -> None:
    """With the contents of the file that the game was `opened_from`, keep what else that held."""
    path = Path(path)
    suffixes = formats_for(record.game)
    if path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: to hold {record.game}, end the name in {' or '.join(suffixes)}")
    form = FORMATS[path.suffix.lower()]
    data = form.update(record, opened_from) if form.update and opened_from else form.dump(record)
    if len(data) > LARGEST:
        raise UserError(f"{path}: this game has too many moves for a file of 1 MB")
    write_file(path, data)


def write_file(path: Path, data: bytes) -> None:
    """On failure, a file that was already there is unharmed."""
    try:
        write_atomically(path, data)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from error
