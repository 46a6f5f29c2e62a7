"""Keeps the last few compiled consoles, by what went into them."""

import hashlib
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from platformdirs import user_cache_path

from dotcade.checking import circuitpython
from dotcade.compiling import mpy

_MOST_ENTRIES = 24


def fingerprint(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def cached(inputs: object, build: Callable[[], dict[str, bytes]]) -> dict[str, bytes]:
    """A cache that is damaged, or cannot be written, costs only time."""
    compiler = [*sorted(Path(__file__).parent.glob("*.py")), Path(circuitpython.__file__)]
    mpy_cross = mpy.is_installed() and version("mpy-cross")
    key = fingerprint(inputs, mpy_cross, *(path.read_bytes() for path in compiler))
    entry = user_cache_path("dotcade", appauthor=False) / "compiled" / f"{key}.zip"
    with suppress(OSError, BadZipFile), ZipFile(entry) as archive:
        with suppress(OSError):
            entry.touch()  # Those that go unused are the first to be dropped.
        return {path: archive.read(path) for path in archive.namelist()}
    files = build()
    with suppress(OSError):
        _store(entry, files)
    return files


def _store(entry: Path, files: Mapping[str, bytes]) -> None:
    entry.parent.mkdir(parents=True, exist_ok=True)
    draft = entry.with_suffix(f".{os.getpid()}")
    with ZipFile(draft, "w") as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    draft.replace(entry)
    for old in sorted(entry.parent.iterdir(), key=os.path.getmtime)[:-_MOST_ENTRIES]:
        old.unlink()
