"""Carries out a plan, in an order that is safe to interrupt at any point."""

import errno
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

_MOST_DRAFTS = 12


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
        _remove_sidecars(drive, path)
    for path in plan.before.files.keys() - plan.after.files.keys():
        _remove_empty_folders(drive, path)
    for path, data in plan.copies.items():
        if path != START_FILE:
            _write_verified(drive / path, data)
            _remove_sidecars(drive, path)
            on_copied(path)
    _flush_folders(drive, [*plan.copies, *plan.removals, *plan.backups.values()])
    if plan.after != plan.during:
        _write_manifest(drive, plan.after)
    if START_FILE in plan.copies:
        _write_verified(drive / START_FILE, plan.copies[START_FILE])
        _flush_folders(drive, [START_FILE])
        on_copied(START_FILE)


def put_in_one_piece(drive: Path, name: str, is_in_one_piece: Callable[[str], object]) -> bool:
    """Write that file anew until it is. Each draft that is not fills holes in the drive."""
    data = (drive / name).read_bytes()
    drafts = [(drive / name).with_suffix(f".{number}") for number in range(_MOST_DRAFTS)]
    drafts = [draft for draft in drafts if not draft.exists()]
    try:
        for draft in drafts:
            _write_verified(draft, data)
            _remove_sidecars(drive, draft.name)
            flush_folder(drive)
            if is_in_one_piece(draft.name):
                draft.replace(drive / name)
                return True
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
        flush_folder(drive)
    return False


def _write_verified(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        _avoid_cache(file.fileno())
        file.write(data)
        file.flush()
        _flush_to_board(file.fileno())
    with path.open("rb") as file:
        _avoid_cache(file.fileno())
        found = file.read()
    if found != data:
        raise UserError(
            f"{path} reads back wrong; flash again, and if that fails, copy your files off the "
            "drive and run storage.erase_filesystem() at the board's REPL"
        )


def _avoid_cache(descriptor: int) -> None:
    """Otherwise reading back would only check the computer's own copy."""
    if sys.platform == "linux":
        os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)
    elif sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_NOCACHE, 1)


def _flush_to_board(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # Its fsync leaves the data on the way.
        import fcntl

        with suppress(OSError):  # A folder on a network cannot, and need not.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _remove_sidecars(drive: Path, path: str) -> None:
    """macOS puts a ._ file of 4 KB beside each file and folder, which would fill a small drive."""
    for made in (Path(path), *Path(path).parents[:-1]):
        with suppress(OSError):
            (drive / made).with_name(f"._{made.name}").unlink()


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
