"""Puts CircuitPython and a drive into one UF2, for an RP2040 or an RP2350."""

import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import folder2uf2

from boards.catalogue import Board
from boards.profile import Profile, names
from dotcade.errors import UserError
from dotcade.fat import drive_image
from dotcade.flashing import manifest, uf2
from dotcade.flashing.drives import download_page, oldest_for, version_in
from dotcade.flashing.manifest import Manifest, digest

_CHIPS = ("RP2040", "RP2350")
_FLASH = 0x10000000
_MOST_FLASH = 16 << 20
_SECTOR = 4096  # What flash erases at once. The saves are the sector before the drive.
# CircuitPython's record for picotool: kind 7, "CP", a name, the drive's start and size.
_DECLARED_DRIVE = re.compile(rb"\x07\x00CP...\x10(.{8})", re.DOTALL)


@dataclass(frozen=True)
class CircuitPython:
    board: Board
    version: str
    program: bytes  # From the start of the flash.
    drive_start: int
    drive_size: int


def read_circuitpython(path: Path | None, profile: Profile) -> CircuitPython:
    boards = [board for board in profile.boards if board.chip.name in _CHIPS]
    if not boards:
        raise UserError(
            f"{profile.name} is for a {profile.board.title}, and only an RP2040 or RP2350 takes "
            "its drive from a UF2; docs/building.md says how to set this build up"
        )
    pages = " or ".join(f"{download_page(board.id)} for the {board.title}" for board in boards)
    cure = f"get CircuitPython {oldest_for(board.chip for board in boards)} or later from {pages}"
    if path is None:
        raise UserError(f"packing needs --uf2 FILE; {cure}")
    image = uf2.read(path)
    image.check_circuitpython(cure)
    program = image.run_from(_FLASH)
    version = version_in(program.decode("latin-1"))
    for board in boards:
        if (
            version
            and image.family == board.chip.uf2_family
            and f"{board.id}\0".encode() in program
        ):
            start, size = _drive(program, board, path)
            return CircuitPython(board, version, program[: start - _SECTOR], start, size)
    raise UserError(f"{path} is not CircuitPython for {profile.name}; change --board, or {cure}")


def packed(system: CircuitPython, files: Mapping[str, bytes], profile: Profile) -> bytes:
    """The drive lists its files as `dotcade flash` does, so that it can update them."""
    # The file is passed on, so it does not tell where a maker's own profile is kept.
    source = profile.source if profile.source in names() else Path(profile.source).name
    listed = Manifest(source, {path: [digest(data)] for path, data in files.items()})
    drive = drive_image({**files, manifest.NAME: listed.encode()}, system.drive_size)
    # An RP2040 tells sectors apart by the blocks' numbers, and goes wrong after a partial one.
    program = system.program + b"\xff" * (-len(system.program) % _SECTOR)
    runs = {_FLASH: program, _FLASH + system.drive_start: drive}
    return uf2.encode(runs, system.board.chip.uf2_family)


def _drive(program: bytes, board: Board, path: Path) -> tuple[int, int]:
    """An image declares where its drive starts, but only the least size that it can have."""
    records = (struct.unpack("<II", record) for record in _DECLARED_DRIVE.findall(program))
    declared = {
        start: size
        for start, size in records
        if start % _SECTOR == 0 and 0 < start < start + size <= _MOST_FLASH
    }
    if board.id in folder2uf2.BOARDS:
        _, start, flash_size = folder2uf2.BOARDS[board.id]
        if declared.keys() <= {start}:
            return start, flash_size - start
    elif len(declared) == 1:
        return declared.popitem()
    raise UserError(f"Dotcade cannot tell where {path} keeps its drive; use `dotcade flash --uf2`")
