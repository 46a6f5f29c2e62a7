"""The two files with which a board's saves outlast any power cut."""

import re
from pathlib import Path

from boards.profile import Profile
from hal.drivers.saves_file import FIRST, MARK, PATH, STRIDE

SAVES_FILE = PATH.removeprefix("/")
BOOT_FILE = "boot.py"
_RUNS_OTHERWISE = "boot.txt"
_REMOUNT = b'storage.remount("/", True, disable_concurrent_write_protection=True)'
BOOT_LINES = (
    f"# Dotcade may write within {SAVES_FILE}, and a computer anywhere.\nimport storage\n".encode()
    + _REMOUNT
    + b"\n"
)
# An RP2 needs the file only while it rewrites its nvm. Other chips spread every write over it.
_RECORDS_BESIDE_NVM, _RECORDS = 2, 24


def protecting_files(profile: Profile) -> dict[str, bytes]:
    appends = all(board.chip.nvm_appends for board in profile.boards)
    size = FIRST + STRIDE * (_RECORDS_BESIDE_NVM if appends else _RECORDS)
    return {BOOT_FILE: BOOT_LINES, SAVES_FILE: MARK.ljust(size, b"\0")}


def holds_saves(present: bytes) -> bool:
    return present.startswith(MARK) and present.rstrip(b"\0") != MARK


def boot_file_on(drive: Path) -> str:
    """The name of the one that CircuitPython runs, or would."""
    other = (drive / _RUNS_OTHERWISE).is_file() and not (drive / BOOT_FILE).is_file()
    return _RUNS_OTHERWISE if other else BOOT_FILE


def with_boot_lines(owners: bytes) -> bytes:
    """Ours come first, so that they run even if the owner's fail, and the owner's prevail."""
    return owners if _REMOUNT in owners else BOOT_LINES + owners.removeprefix(b"\xef\xbb\xbf")


def is_overruled(boot: bytes) -> bool:
    """Whether the owner's lines may take the drive away from the board again."""
    return bool(re.search(rb"^[^#\n]*remount\((?![^)]*disable_concurrent)", boot, re.MULTILINE))
