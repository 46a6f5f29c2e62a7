"""A board that shows its bootloader's drive, and installing CircuitPython on it."""

import os
import re
import struct
import time
from contextlib import suppress
from pathlib import Path

from boards.catalogue import BOARDS, Board
from dotcade.errors import UserError
from dotcade.flashing.drives import BOOT_OUT, BOOTLOADER_INFO, download_page, mounted_with

MAX_UF2_BYTES = 32 << 20
RESTART_SECONDS = 60
_BLOCK = struct.Struct("<8s12xIII476xI")  # Magic, number, count, family, closing magic.
_MAGIC = (b"UF2\nWQ]\x9e", 0x0AB16F30)


def is_bootloader(drive: Path) -> bool:
    return (drive / BOOTLOADER_INFO).is_file()


def which_circuitpython(drive: Path) -> str:
    pages = [f"{download_page(board.id)} for the {board.title}" for board in _candidates(drive)]
    return (
        f"the board at {drive} is in its bootloader; download CircuitPython 9.2 or later from "
        f"{' or '.join(pages) or 'https://circuitpython.org/downloads'}, "
        "then run `dotcade flash --uf2 FILE`"
    )


def read_uf2(path: Path, drive: Path) -> bytes:
    """A bootloader ignores a damaged image, or one for another chip, without a word."""
    size = path.stat().st_size
    data = path.read_bytes() if size <= MAX_UF2_BYTES and size % _BLOCK.size == 0 else b""
    blocks = list(_BLOCK.iter_unpack(data))
    if not blocks or any((block[0], block[-1]) != _MAGIC for block in blocks):
        raise UserError(f"{path} is not a whole UF2 file; download it again")
    _, number, count, family, _ = blocks[-1]
    if number != count - 1:
        raise UserError(f"{path} is cut short; download it again")
    boards = _candidates(drive)
    if boards and family != boards[0].chip.uf2_family:
        page = download_page(boards[0].id)
        raise UserError(
            f"{path} is not for this board's {boards[0].chip.name}; get one from {page}"
        )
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


def _candidates(drive: Path) -> list[Board]:
    info = (drive / BOOTLOADER_INFO).read_text(encoding="utf-8-sig", errors="replace")
    return [
        board
        for board in BOARDS.values()
        if board.bootloader and re.search(f"Board-ID: *{board.bootloader}", info, re.IGNORECASE)
    ]
