"""Carries out a plan, in an order that is safe to interrupt at any point."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from dotcade.errors import UserError
from dotcade.flashing import manifest
from dotcade.flashing.image import START_FILE
from dotcade.flashing.manifest import Manifest
from dotcade.flashing.plan import Plan
from hal.drivers.file_storage import flush_folder


def apply(plan: Plan, on_copied: Callable[[str], object] = lambda path: None) -> None:
    drive = plan.drive
    for path, backup in plan.backups.items():
        (drive / backup).parent.mkdir(parents=True, exist_ok=True)
        (drive / path).rename(drive / backup)
    _write_manifest(drive, plan.during)
    if START_FILE in plan.copies:
        (drive / START_FILE).unlink(missing_ok=True)  # The old one must not start new modules.
    for path in plan.removals:
        (drive / path).unlink()
    for path in plan.before.files.keys() - plan.after.files.keys():
        _remove_empty_folders(drive, path)
    for path, data in plan.copies.items():
        if path != START_FILE:
            _write_verified(drive / path, data)
            on_copied(path)
    _flush_folders(drive, [*plan.copies, *plan.removals, *plan.backups.values()])
    if plan.after != plan.during:
        _write_manifest(drive, plan.after)
    if START_FILE in plan.copies:
        _write_verified(drive / START_FILE, plan.copies[START_FILE])
        _flush_folders(drive, [START_FILE])
        on_copied(START_FILE)


def _write_verified(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "linux":  # Otherwise the check would only read the computer's cache.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    if path.read_bytes() != data:
        raise UserError(
            f"{path} reads back wrong; flash again, and if that fails, copy your files off the "
            "drive and run storage.erase_filesystem() at the board's REPL"
        )


def _write_manifest(drive: Path, files: Manifest) -> None:
    draft = drive / f"{manifest.NAME}.new"
    _write_verified(draft, files.encode())
    draft.replace(drive / manifest.NAME)
    _flush_folders(drive, [manifest.NAME])


def _flush_folders(drive: Path, paths: Iterable[str]) -> None:
    for folder in {folder for path in paths for folder in Path(path).parents}:
        flush_folder(drive / folder)


def _remove_empty_folders(drive: Path, path: str) -> None:
    for folder in Path(path).parents[:-1]:
        with suppress(OSError):
            (drive / folder).rmdir()
