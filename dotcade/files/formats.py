"""Which format a file's name stands for. Each is a module with `parse` and `dump`."""

from __future__ import annotations

import re

from dotcade.files import move_string, native, psq, sgf, xvo
from dotcade.files.stones import has_position
from dotcade.files.text import FormatError, decode
from firmware.model.record import Record

FORMATS = {".dotcade": native, ".psq": psq, ".sgf": sgf, ".xvo": xvo}
_ONLY_FOR = {".psq": "gomoku", ".sgf": "gomoku", ".xvo": "four"}
_OPENING_BYTES = 2000  # Words may come before a pasted game.


def formats_for(record: Record) -> list[str]:
    """The extensions that can hold this game. The first loses nothing."""
    game = record.game
    suffixes = [suffix for suffix in sorted(FORMATS) if _ONLY_FOR.get(suffix, game) == game]
    return [suffix for suffix in suffixes if suffix != ".psq" or not has_position(record)]


def suffix_of(pasted: bytes) -> str:
    """The format of text that has no name. It is empty for a move string."""
    text = decode(pasted[:_OPENING_BYTES]).replace("\ufeff", "").strip().lower()
    if text.startswith("dotcade"):
        return ".dotcade"
    return ".sgf" if re.search(r"\( ?;", " ".join(text.split())) else ""


def as_text(record: Record) -> str:
    """What is copied: a move string, or else the most widely known format that holds the game."""
    if record.game == "gomoku" and not has_position(record):
        return move_string.spell(record)
    return dump(".sgf" if record.game == "gomoku" else ".dotcade", record).decode()


def titles(suffix: str, data: bytes) -> list[str]:
    """Of the games to choose from, if there are several. A fault is left for `parse` to name."""
    try:
        found = sgf.titles(data) if suffix == ".sgf" else []
    except FormatError:
        return []
    return found if len(found) > 1 else []


def parse(suffix: str, data: bytes, number: int = 1) -> Record:
    """The built-in games are checked by replay; a user's own is left to its rules."""
    if not suffix:
        return move_string.parse(decode(data))
    if not data:
        raise FormatError("the file is empty")
    if suffix == ".sgf":
        return sgf.parse(data, number)
    if number != 1:
        raise FormatError(f"it has no game {number}: a {suffix} file holds one")
    record: Record = FORMATS[suffix].parse(data)
    return record


def dump(suffix: str, record: Record, opened_from: bytes = b"", number: int = 1) -> bytes:
    """If it was `opened_from` a file of this format, as that `number`, all else there is kept."""
    form = FORMATS[suffix]
    fresh: bytes = form.dump(record)
    try:
        old = parse(suffix, opened_from, number)
    except FormatError:
        return fresh
    if form.dump(old) == fresh:
        return opened_from
    if suffix == ".sgf":
        return sgf.update(record, old, opened_from, number)
    return form.update(record, old, opened_from) if hasattr(form, "update") else fresh
