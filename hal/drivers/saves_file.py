"""The file on the drive that holds copies of the saves: its layout, and reading a record."""

from __future__ import annotations

from binascii import crc32
from struct import pack

from hal.storage import APPENDING, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from hal.drivers.nvm_storage import NvmStorage

PATH = "/dotcade.sav"
MARK = b"Dotcade keeps its saves here.\n"
SECTOR = 512
LONGEST = SIZE + SECTOR  # Of a record: its head, the saves, zeros to a sector's end, and its tail.
# Flash erases 4 KB at once, and nothing tells where those blocks begin. So that much is left unused
# before the first record, and nearly as much after each.
FIRST, STRIDE = 4096, 8192
HEAD_SIZE = TAIL_SIZE = 8
IN_NVM = SIZE + 1  # As a record's size: there are no saves in it, since nvm has them again.
ANY_NVM = b"\0\0\0\0"  # As a record's base: nvm is about to be rewritten.
PIECE = 128


def base_of(storage: NvmStorage) -> bytes:
    """A record holds only while nvm is unchanged: nvm serves when the file is out of reach."""
    base = 0
    for at in () if storage.kind == APPENDING else range(0, SIZE, PIECE):
        base = crc32(storage.nvm_bytes[at : at + PIECE], base)
    return pack(">I", base)


def contents(storage: NvmStorage) -> Iterator[bytes]:
    return (storage.read(at, at + PIECE) for at in range(0, SIZE, PIECE))


def adopt(storage: NvmStorage, file: BinaryIO, place: int, head: bytes) -> bool:
    """Make the record there the newest, if it is whole and begins with that head."""
    check = 0
    file.seek(place)
    for end in range(PIECE, LONGEST + 1, PIECE):
        piece = file.read(PIECE)
        if end == PIECE and not piece.startswith(head):
            break
        if not end % SECTOR and piece[-4:] == pack(">I", crc32(piece[:-4], check)):
            size = int.from_bytes(piece[-TAIL_SIZE:-4], "big")
            storage.head, storage.copy = head, None if size == IN_NVM else (file, place, size)
            return True
        check = crc32(piece, check)
    return False
