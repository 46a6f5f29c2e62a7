"""Finds a board's drive, and reads which board it is."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import psutil

from boards.catalogue import CHIPS, Chip
from dotcade.errors import UserError

BOOT_OUT = "boot_out.txt"
BOOTLOADER_INFO = "INFO_UF2.TXT"


@dataclass(frozen=True)
class Identity:
    board_id: str
    version: str
    uid: str


def download_page(board_id: str = "") -> str:
    return "https://circuitpython.org/" + (f"board/{board_id}/" if board_id else "downloads")


def version_in(text: str) -> str | None:
    """From CircuitPython's banner, which both boot_out.txt and a UF2 image hold."""
    banner = re.search(r"Adafruit CircuitPython (\d{1,4}\.\d{1,4}[\w.+-]*)", text, re.ASCII)
    return banner[1] if banner else None


def oldest_for(chips: Iterable[Chip]) -> str:
    """The first CircuitPython that will do for all of these."""
    return max((chip.oldest for chip in chips), key=_numbers, default=Chip.oldest)


def is_too_old(version: str, chips: Iterable[Chip]) -> bool:
    return _numbers(version) < _numbers(oldest_for(chips))


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def mounted_with(marker: str) -> list[Path]:
    """The drives that hold a marker file. A board's drive can be renamed, but is always FAT."""
    mounts = {
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if re.search("fat|msdos|lifs", partition.fstype, re.IGNORECASE)
        or "CIRCUITPY" in partition.mountpoint
    }
    # Path.is_file would raise on a mount that only root may enter.
    return sorted(mount for mount in mounts if os.path.isfile(mount / marker))


def find_drive(prefer_bootloader: bool) -> Path:
    markers = (BOOTLOADER_INFO, BOOT_OUT) if prefer_bootloader else (BOOT_OUT, BOOTLOADER_INFO)
    found = mounted_with(markers[0]) or mounted_with(markers[1])
    if not found:
        raise UserError(
            "no CIRCUITPY drive found; plug the board in with a cable that carries data, "
            "mount the drive if your system does not, or name it with --drive"
        )
    if len(found) > 1:
        drives = ", ".join(map(str, found))
        raise UserError(f"several boards are plugged in ({drives}); choose one with --drive")
    return found[0]


def identify(drive: Path) -> Identity | None:
    """None for a plain folder. Refuses a CircuitPython that is too old."""
    path = drive / BOOT_OUT
    if not path.is_file():
        return None
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    version = version_in(text)
    board_id = re.search(r"^\s*Board ID:\s*(\S+)", text, re.MULTILINE)
    uid = re.search(r"^\s*UID:\s*(\w+)", text, re.MULTILINE)
    chips = [chip for chip in CHIPS.values() if chip.mcu and f" with {chip.mcu}" in text.lower()]
    if version and is_too_old(version, chips):
        raise UserError(
            f"the board runs CircuitPython {version}, and Dotcade needs {oldest_for(chips)} or "
            f"later; get it from {download_page(board_id[1] if board_id else '')}, "
            "start the board's bootloader, and pass the file with --uf2"
        )
    if not (version and board_id):
        raise UserError(f"{path} does not name a board; delete it and reset the board to renew it")
    return Identity(board_id[1], version, uid[1] if uid else "")
