"""What the parsers share: numbered lines, and an error that names one."""

import reprlib


class FormatError(Exception):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


def decode(data: bytes) -> str:
    """Only names can be other than ASCII, so another encoding spoils nothing that is used."""
    return data.decode("utf-8-sig", errors="replace")


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """Stripped, and without the blank ones."""
    lines = enumerate((line.strip() for line in text.splitlines()), 1)
    return [(number, line) for number, line in lines if line]


def quote(text: str) -> str:
    """A file's own words, short and free of control characters, for a message."""
    return reprlib.repr(text)
