"""Finds the saves as the last power cut left them. Runs on the board, as it starts."""

from __future__ import annotations

from binascii import crc32
from struct import pack

from hal.drivers.saves_file import FIRST, HEAD_SIZE, PATH, PIECE, STRIDE, adopt, contents
from hal.storage import APPENDING, ERASING, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.drivers.nvm_storage import NvmStorage


def recover(storage: NvmStorage) -> None:
    """Have the storage read from the newest whole record, if there is one for its nvm."""
    # Other chips' nvm changes only while the file is out of reach, which outdates every record.
    base = 0
    for at in () if storage.kind == APPENDING else range(0, SIZE, 2 * PIECE):
        base = crc32(storage.nvm_bytes[at : at + 2 * PIECE], base)
    storage.head = bytes(4) + pack(">I", base)
    try:
        file = open(PATH, "rb")  # noqa: SIM115 (the saves are read from it for as long as we run)
        heads = []
        for place in range(FIRST, file.seek(0, 2), STRIDE):
            file.seek(place)
            head = file.read(HEAD_SIZE)
            if head > storage.head and head[4:] == storage.head[4:]:
                heads.append((head, place))
        for head, place in sorted(heads, reverse=True):
            if adopt(storage, file, place, head):
                break
        if storage.kind != APPENDING:
            open(PATH, "r+b").close()
            storage.kind = ERASING
        elif storage.copy:  # The power was cut while that went to nvm.
            storage.rewriting = True
            storage.replace(contents(storage))
    except OSError:
        pass  # The storage makes do with what it has.
