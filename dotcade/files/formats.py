"""Which format a file's name stands for. Each is a module with `parse` and `dump`."""

from __future__ import annotations

from dotcade.files import native, psq, sgf, xvo
from dotcade.files.text import FormatError
from firmware.model.record import Record

FORMATS = {".dotcade": native, ".psq": psq, ".sgf": sgf, ".xvo": xvo}
_ONLY_FOR = {".psq": "gomoku", ".sgf": "gomoku", ".xvo": "four"}


def formats_for(game: str) -> list[str]:
    """The extensions that can hold this game. The first loses nothing."""
    return [suffix for suffix in sorted(FORMATS) if _ONLY_FOR.get(suffix, game) == game]


def parse(suffix: str, data: bytes) -> Record:
    """The built-in games are checked by replay; a user's own is left to its rules."""
    if not data:
        raise FormatError("the file is empty")
    record: Record = FORMATS[suffix].parse(data)
    return record


def dump(suffix: str, record: Record, opened_from: bytes = b"") -> bytes:
    """If the game was `opened_from` a file of this format, all else that it held is kept."""
    form = FORMATS[suffix]
    fresh: bytes = form.dump(record)
    try:
        old = parse(suffix, opened_from)
    except FormatError:
        return fresh
    if form.dump(old) == fresh:
        return opened_from
    return form.update(record, old, opened_from) if hasattr(form, "update") else fresh
