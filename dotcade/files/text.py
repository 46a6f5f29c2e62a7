"""What the parsers share: numbered lines, patterns, and an error that names a line."""

from __future__ import annotations

import re

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
LETTERS = "abcdefghijklmnopqrstuvwxyz"
_LONGEST_SHAPE = 100  # MicroPython's `re` takes a stack frame for each letter that it repeats.


class FormatError(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


def decode(data: bytes) -> str:
    """Only names can be other than ASCII, so another encoding spoils nothing that is used."""
    try:
        return data.decode()
    except UnicodeError:
        return "".join([chr(byte) if byte < 128 else "\ufffd" for byte in data])


def raw_lines(data: bytes) -> list[bytes]:
    return data[len(BYTE_ORDER_MARK) * data.startswith(BYTE_ORDER_MARK) :].splitlines()


def numbered_lines(data: bytes) -> list[tuple[int, str]]:
    """With single spaces between their words, and without the blank ones."""
    lines = enumerate([" ".join(decode(line).split()) for line in raw_lines(data)], 1)
    return [(number, line) for number, line in lines if line]


def shaped(pattern: str, text: str) -> re.Match[str] | None:
    """As `re.fullmatch`, for short texts. MicroPython has no flags and no counted repeats."""
    return re.match("(?:" + pattern + ")$", text) if len(text) <= _LONGEST_SHAPE else None


def printable(text: str) -> bool:
    return not any(c < " " or "\x7f" <= c <= "\xa0" or "\u2000" <= c <= "\u206f" for c in text)


def quote(text: str) -> str:
    """A file's own words, short and free of control characters, for a message."""
    whole = repr(text)
    return whole if len(whole) <= 30 else whole[:13] + "..." + whole[-14:]
