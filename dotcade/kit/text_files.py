"""A game's text files, which it reads alike everywhere: as plain UTF-8, with LF to end a line.

A board's `open` translates nothing, and the desktop's follows the system.
"""

import codecs
import io
from pathlib import Path
from typing import IO, Any

TEXT_SUFFIXES = (".csv", ".json", ".txt")


def as_game_reads(path: Path) -> bytes:
    """Any other file, and text in an encoding that it does not name, is left as it is."""
    text = _text_of(path)
    return path.read_bytes() if text is None else text.encode()


def open_for_game(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> IO[Any]:
    """Takes the place of a game's `open` on the desktop."""
    reading = set(mode) <= set("rbt") and isinstance(file, str | Path)
    text = _text_of(Path(file)) if reading else None
    if text is None:
        return open(file, mode, *arguments, **keywords)
    return io.BytesIO(text.encode()) if "b" in mode else io.StringIO(text)


def _text_of(path: Path) -> str | None:
    if path.suffix.lower() not in TEXT_SUFFIXES:
        return None
    data = path.read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # As PowerShell writes.
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-16" if wide else "utf-8-sig").read()
    except UnicodeError:
        return None
