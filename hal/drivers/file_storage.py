"""Storage in a file, for the desktop and the Raspberry Pi. It needs CPython."""

from __future__ import annotations

import errno
import os
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

from hal.storage import SIZE, Storage, checked

FILE_NAME = "saves.bin"
_LOCK_SECONDS = 0.5  # Another window holds the lock for one write, unless it is frozen.
_POLL_SECONDS = 0.005  # With few tries, a busy window would hold the lock at every one.


def write_atomically(path: Path, data: bytes, temporary: Path | None = None) -> None:
    """After a kill or a power cut, the file holds all of the old bytes or all of the new."""
    path = Path(os.path.realpath(path))
    # A rename would go through where a write is refused, or would replace a device.
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "It is read-only, or not a plain file", str(path))
    temporary = temporary or path.with_name(f".dotcade-{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # It may be new, or on a disk without permissions.
            temporary.chmod(path.stat().st_mode)
        _replace(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()
    flush_folder(path.parent)


def _replace(new: Path, path: Path) -> None:
    """Windows refuses while any program has the file open, as a virus scanner briefly does."""
    deadline = time.monotonic() + _LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            new.replace(path)
            return
        time.sleep(_POLL_SECONDS)
    new.replace(path)


def flush_folder(path: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some disks cannot flush one.
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class FileStorage(Storage):
    """The file holds the same bytes as a board's nvm. The folder is made when first needed."""

    def __init__(self, folder: Path | str) -> None:
        self.path = Path(folder) / FILE_NAME
        self._lock = FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS)
        self._locked_out: OSError | None = None
        self._depth = 0

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        """Under the lock, since Windows cannot replace a file that another window is reading."""
        with ExitStack() as held:
            if self.path.exists() and not self._locked_out:
                with suppress(OSError):  # A frozen window or a read-only folder hides no saves.
                    held.enter_context(self._lock.acquire(poll_interval=_POLL_SECONDS))
            try:
                return held.enter_context(self.path.open("rb")).read(SIZE)[start:end]
            except FileNotFoundError:
                return b""

    def replace(self, parts: Iterable[bytes]) -> None:
        data = b"".join(parts)
        checked(len(data))
        if self._locked_out:  # What was read without the lock may be out of date.
            raise self._locked_out
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._lock.acquire(poll_interval=_POLL_SECONDS):
            # One name under the lock, so that kills leave no litter.
            write_atomically(self.path, data, Path(os.path.realpath(self.path)).with_suffix(".tmp"))

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth == 1:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire(poll_interval=_POLL_SECONDS)
            except OSError as error:
                self._locked_out = error

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._locked_out = None
            self._lock.release()
