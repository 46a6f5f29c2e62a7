"""A board that shows its bootloader's drive, and installing CircuitPython on it."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from boards.catalogue import BOARDS, Board, Chip
from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.flashing import uf2
from dotcade.flashing.drives import (
    BOOT_OUT,
    BOOTLOADER_INFO,
    download_page,
    mounted_with,
    oldest_for,
)

RESTART_SECONDS = 60
_AFTER_BOOTLOADER = {"SAMD51": 0x4000}


def is_bootloader(drive: Path) -> bool:
    return (drive / BOOTLOADER_INFO).is_file()


def check_profile(profile: Profile, drive: Path) -> None:
    """Installing replaces what the board runs, so the wrong board is caught before that."""
    boards = _candidates(drive)
    if boards and not _among(profile, boards):
        raise UserError(
            f"{profile.name} is for a {profile.board.title}, but {drive} is the bootloader of a "
            f"{boards[0].title}; `dotcade boards` lists the builds"
        )


def which_circuitpython(drive: Path, profile: Profile | None = None) -> str:
    return (
        f"the board at {drive} is in its bootloader; download {_download(drive, profile)}, "
        "then run this command again with --uf2 FILE"
    )


def read_uf2(path: Path, drive: Path, profile: Profile | None = None) -> bytes:
    """A bootloader ignores an image for another chip without a word."""
    image, boards, cure = uf2.read(path), _candidates(drive), f"get {_download(drive, profile)}"
    if boards and not _is_for(boards[0].chip, image):
        raise UserError(f"{path} is not for this board's {boards[0].chip.name}; {cure}")
    image.check_circuitpython(cure)
    return image.data


def _is_for(chip: Chip, image: uf2.Uf2) -> bool:
    if image.family is None:  # As CircuitPython builds them for SAMD chips, and only for those.
        return min(image.pieces) == _AFTER_BOOTLOADER.get(chip.name)
    return image.family == chip.uf2_family


def install(data: bytes, drive: Path) -> None:
    with (drive / "firmware.uf2").open("wb", buffering=0) as file:
        file.write(data)
        with suppress(OSError):  # The board restarts, and its drive goes, with the last block.
            os.fsync(file.fileno())
            file.close()


def wait_for_circuitpy(known: list[Path]) -> Path:
    deadline = time.monotonic() + RESTART_SECONDS
    while time.monotonic() < deadline:
        for drive in mounted_with(BOOT_OUT):
            if drive not in known:
                return drive
        time.sleep(0.5)
    raise UserError("no CIRCUITPY drive appeared; mount it or reset the board, then flash again")


def _among(profile: Profile, candidates: list[Board]) -> list[Board]:
    """The profile's boards that this may be. One that we do not list is known by its chip alone."""
    chips = [board.chip for board in candidates]
    return [
        board
        for board in profile.boards
        if board in candidates or (board.id not in BOARDS and (board.chip in chips or not chips))
    ]


def _download(drive: Path, profile: Profile | None) -> str:
    boards = _candidates(drive)
    boards = _among(profile, boards) if profile else boards
    pages = [f"{download_page(board.id)} for the {board.title}" for board in boards]
    oldest = oldest_for(board.chip for board in boards)
    return f"CircuitPython {oldest} or later from {' or '.join(pages) or download_page()}"


def _candidates(drive: Path) -> list[Board]:
    info = (drive / BOOTLOADER_INFO).read_text(encoding="utf-8-sig", errors="replace")
    return [
        board
        for board in BOARDS.values()
        if board.bootloader and re.search(f"Board-ID: *{board.bootloader}", info, re.IGNORECASE)
    ]
