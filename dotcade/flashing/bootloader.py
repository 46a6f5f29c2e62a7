"""A board that shows its bootloader's drive, and installing CircuitPython on it."""

import os
import re
import struct
import time
from contextlib import suppress
from pathlib import Path

from boards.catalogue import BOARDS, Board
from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.flashing.drives import (
    BOOT_OUT,
    BOOTLOADER_INFO,
    OLDEST,
    download_page,
    is_too_old,
    mounted_with,
    version_in,
)

MAX_UF2_BYTES = 32 << 20
RESTART_SECONDS = 60
# Magic, the payload's size, the block's number, the count, family, payload, closing magic.
_BLOCK = struct.Struct("<8s8xIIII476sI")
_MAGIC = (b"UF2\nWQ]\x9e", 0x0AB16F30)


def is_bootloader(drive: Path) -> bool:
    return (drive / BOOTLOADER_INFO).is_file()


def check_profile(profile: Profile, drive: Path) -> None:
    """Installing replaces what the board runs, so the wrong board is caught before that."""
    boards = _candidates(drive)
    if boards and set(boards).isdisjoint(profile.boards):
        raise UserError(
            f"{profile.name} is for a {profile.board.title}, but {drive} is the bootloader of a "
            f"{boards[0].title}; `dotcade boards` lists the builds"
        )


def which_circuitpython(drive: Path) -> str:
    return (
        f"the board at {drive} is in its bootloader; download {_download(drive)}, "
        "then run this command again with --uf2 FILE"
    )


def read_uf2(path: Path, drive: Path) -> bytes:
    """A bootloader ignores a damaged image, or one for another chip, without a word."""
    size = path.stat().st_size
    data = path.read_bytes() if size <= MAX_UF2_BYTES and size % _BLOCK.size == 0 else b""
    blocks = list(_BLOCK.iter_unpack(data))
    if not blocks or any((block[0], block[-1]) != _MAGIC for block in blocks):
        raise UserError(f"{path} is not a whole UF2 file; download it again")
    _, _, number, count, family, _, _ = blocks[-1]
    if number != count - 1:
        raise UserError(f"{path} is cut short; download it again")
    boards = _candidates(drive)
    if boards and family != boards[0].chip.uf2_family:
        chip = boards[0].chip.name
        raise UserError(f"{path} is not for this board's {chip}; get {_download(drive)}")
    image = b"".join(payload[:used] for _, used, *_, payload, _ in blocks).decode("latin-1")
    version = version_in(image)
    if version and is_too_old(version):
        raise UserError(f"{path} is CircuitPython {version}; get {_download(drive)}")
    if "MicroPython" in image and "CircuitPython" not in image:
        raise UserError(f"{path} is MicroPython; get {_download(drive)}")
    return data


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


def _download(drive: Path) -> str:
    pages = [f"{download_page(board.id)} for the {board.title}" for board in _candidates(drive)]
    return f"CircuitPython {OLDEST} or later from {' or '.join(pages) or download_page()}"


def _candidates(drive: Path) -> list[Board]:
    info = (drive / BOOTLOADER_INFO).read_text(encoding="utf-8-sig", errors="replace")
    return [
        board
        for board in BOARDS.values()
        if board.bootloader and re.search(f"Board-ID: *{board.bootloader}", info, re.IGNORECASE)
    ]
