"""Runs mpy-cross, and edits the table of names at the head of what it writes.

An .mpy file is four bytes of header, the number of names, the number of objects, and then the
names and the objects. The code refers to each only by its place in its table.
"""

import re
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from dotcade.errors import UserError

CIRCUITPYTHON, MICROPYTHON = b"C", b"M"  # The first byte, which is all that differs.
_KNOWN_RELEASES = ("9", "10")
VERSION = 6  # Of the bytecode: the second byte.
HEADER_BYTES = 4
_NONE = b"\1"  # As an object in the table.
_LONG_NAME = re.compile(
    rb"\x05[\x0b-\x7f]([A-Za-z_][\w.]{10,})\0"
)  # A string object: kind, length.


def is_installed() -> bool:
    """mpy-cross has no build for some computers."""
    return find_spec("mpy_cross") is not None


def runs_on(version: str) -> bool:
    """For certain. CircuitPython may change its bytecode with any major release."""
    return version.partition(".")[0] in _KNOWN_RELEASES


@cache
def compiled(source: str, path: str) -> bytes:
    """For CircuitPython. Tracebacks will call the file `path`."""
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.py").write_bytes(source.encode())
        arguments = "-s", path, "-o", "out.mpy", "in.py"
        try:
            process = mpy_cross.run(*arguments, cwd=folder, stderr=subprocess.PIPE)
        except OSError as error:
            raise UserError(
                f"mpy-cross does not run here: {error.strerror}; use --source"
            ) from None
        complaint = process.communicate()[1].decode(errors="replace").splitlines()[-2:]
        if process.returncode:
            fault = ": ".join(map(str.strip, complaint)).removeprefix(f'File "{path}", ')
            raise UserError(f"{path} cannot be compiled: {fault.replace(', in <module>', '')}")
        return CIRCUITPYTHON + Path(folder, "out.mpy").read_bytes()[1:]


def names_in(mpy: bytes) -> set[str]:
    """Its names and short strings, but for the 165 that every board has built in."""
    return {name for name, _, _ in _table(mpy) if name is not None}


def long_names_in(mpy: bytes) -> set[str]:
    """The strings that are too long for its table, but may be looked up as names."""
    return {name.decode() for name in _LONG_NAME.findall(mpy)}


def renamed(mpy: bytes, new_names: Mapping[str, str]) -> bytes:
    edited = bytearray(mpy)
    for name, start, end in reversed(_table(mpy)):
        if name is not None and name in new_names:
            text = new_names[name].encode()
            edited[start:end] = encoded_number(len(text) << 1) + text + b"\0"
    return bytes(edited)


def with_an_object(mpy: bytes) -> bytes:
    """A board's pointer to an empty table of objects may keep the heap's next block in memory."""
    table = _table(mpy)
    start, end = table[0][1], table[-1][2]
    if mpy[start - 2 : start] != encoded_number(len(table))[-1:] + encoded_number(0):
        return mpy
    return mpy[: start - 1] + encoded_number(1) + mpy[start:end] + _NONE + mpy[end:]


def _table(mpy: bytes) -> list[tuple[str | None, int, int]]:
    """Each name, or None for a built-in one, with where it starts and ends."""
    file = BytesIO(mpy)
    file.seek(HEADER_BYTES)
    count, _ = read_number(file), read_number(file)
    entries = []
    for _ in range(min(count, len(mpy))):
        start = file.tell()
        length, built_in = divmod(read_number(file), 2)
        name = None
        if not built_in:
            name = file.read(min(length, len(mpy)) + 1)[:-1].decode(errors="replace")
        entries.append((name, start, file.tell()))
    return entries


def read_number(file: BytesIO) -> int:
    """Seven bits a byte, the highest first. The top bit says that more follow."""
    value = 0
    while byte := file.read(1):
        value = value << 7 | byte[0] & 0x7F
        if byte[0] < 0x80:
            break
    return value


def encoded_number(value: int) -> bytes:
    higher = encoded_number(value >> 7) if value > 0x7F else b""
    return bytes(byte | 0x80 for byte in higher) + bytes([value & 0x7F])
