"""Replaces a board's saves so that no power cut spoils them. It is loaded only for that moment."""

from __future__ import annotations

import gc
import os
from binascii import crc32
from struct import pack

from hal.drivers.saves_file import (
    ANY_NVM,
    FIRST,
    IN_NVM,
    LONGEST,
    MARK,
    PATH,
    PIECE,
    SECTOR,
    STRIDE,
    TAIL_SIZE,
    adopt,
    base_of,
    contents,
)
from hal.storage import APPENDING, FRAGILE, SIZE, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from hal.drivers.nvm_storage import NvmStorage

_ONE_CLUSTER = "/boot_out.txt"  # CircuitPython's own. Like PATH, it fits one block of heap.
_BLANK = b"\xff" * PIECE
# Where the file has the saves, nvm gets them this seldom, in case the drive is ever wiped.
_RECORDS_A_MIRROR = 128
_ROOM_BESIDE_BLOCK = 2048  # For the work itself.


def replace(storage: NvmStorage, parts: Iterable[bytes]) -> None:
    protected = _open(storage)
    if not protected:
        parts = list(parts)  # They may come from the nvm that is about to be erased.
        checked(sum(map(len, parts)))
    block = _largest_block()
    appends = storage.kind == APPENDING
    mirrors = appends or (_next_number(storage) % _RECORDS_A_MIRROR == 0 and len(block) > SIZE // 4)
    storage.rewriting = True
    try:
        if mirrors or not (protected and storage.drive_is_external):
            storage.suspend(True)
        if protected:
            _write_record(storage, parts, ANY_NVM if mirrors else base_of(storage), block)
            if mirrors:
                _write_nvm(storage, contents(storage), block)
                _write_record(
                    storage, None if appends else contents(storage), base_of(storage), block
                )
        else:
            storage.kind = APPENDING if appends else FRAGILE
            _write_nvm(storage, parts, block)
            storage.copy = None
    except RuntimeError as error:
        raise OSError("cannot write to nvm") from error
    finally:
        storage.suspend(False)
    storage.rewriting = False


def may_close(storage: NvmStorage) -> bool:
    """Closing writes to the place in the directory that the file had, which may now be taken."""
    return _is_unmoved(storage) and _place_in_directory() == storage.place


def _is_unmoved(storage: NvmStorage) -> bool:
    """Whether the open file is still the drive's, which a computer may have changed."""
    writer = storage.writer
    try:
        if not writer or os.stat(PATH) != storage.stat:
            return False
        writer.seek(0)
        if writer.read(len(MARK)) != MARK:  # First, since a seek could lengthen another's file.
            return False
        writer.seek(-1, 2)
        return bool(writer.read(1))
    except OSError:
        return False


def _place_in_directory() -> int:
    return [name.lower() for name in os.listdir("/")].index(PATH[1:])


def _open(storage: NvmStorage) -> bool:
    """Whether records can be written without touching a block of flash that holds anything else."""
    if storage.kind == FRAGILE:
        return False
    try:
        size = os.stat(PATH)[6]
        if size < FIRST + 2 * STRIDE or size % STRIDE != FIRST:
            return False
        gc.collect()
        if _heap_to_open(PATH) != _heap_to_open(_ONE_CLUSTER):
            return False
        if not storage.writer:
            storage.stat, storage.place = os.stat(PATH), _place_in_directory()
            storage.writer = open(PATH, "r+b")  # noqa: SIM115
    except OSError:
        return False
    return _is_unmoved(storage)


def _heap_to_open(path: str) -> int:
    """An open file holds a table of its fragments, and nothing else tells if it is in one piece."""
    used: Callable[[], int] = gc.mem_alloc  # type: ignore[attr-defined, unused-ignore]
    name = path.encode()  # It is copied too, which for a text would depend on the table of names.
    before = used()
    with open(name, "rb"):
        return used() - before


def _largest_block() -> bytearray:
    """Each blockful costs an erase, but a worn heap has only small ones."""
    for size in (LONGEST, SIZE // 2, SIZE // 4, SECTOR):
        try:
            blocks = [bytearray(size)]
            blocks += (bytearray(PIECE) for _ in range(_ROOM_BESIDE_BLOCK // PIECE))
            del blocks[1:]
            return blocks[0]
        except MemoryError:
            blocks = []
    return bytearray(2 * PIECE)


def _next_number(storage: NvmStorage) -> int:
    return int.from_bytes(storage.head[:4], "big") + 1


def _write_record(
    storage: NvmStorage, parts: Iterable[bytes] | None, base: bytes, block: bytearray
) -> None:
    """In the place after the newest. With no parts, it says that nvm has the saves."""
    writer = storage.writer
    assert writer
    number = _next_number(storage)
    head = pack(">I", number) + base
    place = FIRST + number % (writer.seek(0, 2) // STRIDE) * STRIDE
    writer.seek(place)
    try:
        for blockful in _blockfuls(_record(head, parts), block):
            writer.write(blockful)
    finally:
        # Not `flush`, which would rewrite the directory. A read elsewhere sends the last sector.
        writer.seek(0)
        writer.read(1)
        os.sync()
    if not adopt(storage, open(PATH, "rb"), place, head):  # noqa: SIM115
        raise OSError("the drive does not keep what is written")


def _record(head: bytes, parts: Iterable[bytes] | None) -> Iterator[bytes]:
    yield head
    check, size = crc32(head), 0
    for part in parts or ():
        check, size = crc32(part, check), checked(size + len(part))
        yield part
    zeros = -(len(head) + size + TAIL_SIZE) % SECTOR
    for at in range(0, zeros, PIECE):
        part = bytes(min(PIECE, zeros - at))
        check = crc32(part, check)
        yield part
    part = pack(">I", IN_NVM if parts is None else size)
    yield part + pack(">I", crc32(part, check))


def _write_nvm(storage: NvmStorage, parts: Iterable[bytes], block: bytearray) -> None:
    """And blank bytes to its end. What it holds already is left alone."""
    start = 0
    for blockful in _blockfuls(_padded(parts), block):
        end = start + len(blockful)
        for at in range(start, end, PIECE):
            if storage.nvm_bytes[at : at + PIECE] != blockful[at - start : at - start + PIECE]:
                # Were this interrupted, a copy in the heap would give records a wrong base.
                held, storage.nvm_bytes = storage.nvm_bytes, storage.nvm
                storage.nvm[start:end] = blockful
                if held is not storage.nvm:
                    held[start:end] = blockful
                storage.nvm_bytes = held
                break
        start = end


def _padded(parts: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for part in parts:
        size += len(part)
        yield part
    for at in range(size, SIZE, PIECE):
        yield _BLANK[: SIZE - at]


def _blockfuls(parts: Iterable[bytes], block: bytearray) -> Iterator[memoryview]:
    view, end = memoryview(block), 0
    for part in parts:
        rest = memoryview(part)
        while len(rest):
            count = min(len(rest), len(block) - end)
            view[end : end + count] = rest[:count]
            rest, end = rest[count:], end + count
            if end == len(block):
                yield view
                end = 0
    if end:
        yield view[:end]
