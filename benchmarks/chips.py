"""Models of each chip family's flash, after CircuitPython's source, under the board's own driver.

They follow nvm/ByteArray.c, each port's cache of one erase block, and FatFs's window of one sector.
"""

import errno
import importlib.util
import os
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from types import CodeType, SimpleNamespace
from typing import Any, NamedTuple, Self

from boards.profile import load_profile
from dotcade.flashing.protection import SAVES_FILE, protecting_files
from hal.drivers.nvm_storage import NvmStorage
from hal.drivers.saves_file import PATH, SECTOR

BLOCK = 4096
NVM = -1  # In place of the number of one of the drive's blocks.
NEIGHBOUR = b"n"  # Fills the other files, with which ours shares its first and last blocks.


class Write(NamedTuple):
    block: int
    after: bytes
    erases: bool
    before: dict[int, bytes]  # Every block.


class Chip:
    """Slices like nvm, and lists every operation on its flash in `writes`.

    `skew` is how many sectors into an erase block the saves' file begins.
    """

    profile: str
    size = 8192
    blank = b"\xff"
    cluster = 512
    heap_block = 1 << 20  # The largest that the heap has.
    writable = True
    fragments = 1
    names: tuple[str, ...] = (SAVES_FILE,)  # In the directory.
    modified: int | None = 0  # The file's time, or None if there is no file.

    def __init__(self, content: bytes = b"", skew: int = 3) -> None:
        self.skew = skew * SECTOR
        self.chip, file = _facts(self.profile)
        self.file_size = len(file)
        drive = NEIGHBOUR * self.skew + file + NEIGHBOUR * (BLOCK - self.skew)
        self.blocks = {at // BLOCK: drive[at : at + BLOCK] for at in range(0, len(drive), BLOCK)}
        self.blocks[NVM] = content.ljust(self.size, self.blank)
        self.writes: list[Write] = []
        self.nvm_reads = self.dark_erases = 0
        self.dark = False
        self._cached: tuple[int, bytearray] | None = None
        self._window: tuple[int, bytearray] | None = None  # Only while it has been written to.

    @property
    def content(self) -> bytes:
        return self.blocks[NVM]

    def __getitem__(self, span: slice) -> bytearray:
        self.nvm_reads += 1
        return bytearray(self.content[span])

    def __setitem__(self, span: slice, data: bytes) -> None:
        before = self.content
        if len(before[span]) != len(data):
            raise ValueError("Slice and value different lengths.")
        erases = not self.chip.nvm_appends or before[span] != self.blank * len(data)
        self._note(NVM, before[: span.start] + data + before[span.stop :], erases)

    def erases(self) -> int:
        return sum(write.erases for write in self.writes)

    def wear(self) -> Counter[int]:
        return Counter(write.block for write in self.writes if write.erases)

    def neighbours(self) -> bytes:
        drive = b"".join(self.blocks[number] for number in range(len(self.blocks) - 1))
        return drive[: self.skew] + drive[self.skew + self.file_size :]

    def storage(self) -> NvmStorage:
        """The board's own driver, on this model."""
        chip = self.chip
        facts = chip.nvm_appends, chip.nvm_is_loaded, chip.drive_is_external
        suspend = partial(setattr, self, "dark")
        storage = NvmStorage(self, self._load, "hal.drivers.rewriting", suspend, *facts)
        self._load("boards.recovery").recover(storage)
        return storage

    def cuts(self, write: Write, step: int = 1) -> Iterator[Self]:
        """What a power cut during a write may leave. An erase is cut at every `step`th byte."""
        start = write.before[write.block]
        left = []
        if write.erases:
            blank = (self.blank if write.block == NVM else b"\xff") * len(start)
            left.append(_between(start, blank, step))
            start = blank
        for states in (*left, _between(start, write.after, step if write.erases else 1)):
            for state in states:
                yield self.with_blocks(write.before | {write.block: state})

    def with_blocks(self, blocks: dict[int, bytes]) -> Self:
        chip = object.__new__(type(self))
        vars(chip).update(vars(self), blocks=dict(blocks), writes=[], _cached=None, _window=None)
        return chip

    def flush_by_timer(self) -> None:
        """As CircuitPython does within a second, whether the panel is lit or not."""
        dark, self.dark = self.dark, True
        self._send_window()
        self._flush()
        self.dark = dark

    def read_file(self, start: int, end: int) -> bytes:
        self._send_window()
        self._before_read()
        start, end = start + self.skew, end + self.skew
        numbers = range(start // BLOCK, (end - 1) // BLOCK + 1)
        cached = dict([self._cached] if self._cached else [])
        data = b"".join(cached.get(number) or self.blocks[number] for number in numbers)
        return data[start % BLOCK :][: end - start]

    def write_file(self, at: int, data: bytes) -> None:
        """Whole sectors go to the flash a cluster at a time, and others through the window."""
        while data:
            if at % SECTOR == 0 and len(data) >= SECTOR:
                self._send_window()
                count = min(len(data) // SECTOR * SECTOR, self.cluster - at % self.cluster)
                self._write_sectors(at, data[:count])
            else:
                sector = at - at % SECTOR
                if not self._window or self._window[0] != sector:
                    self._window = sector, bytearray(self.read_file(sector, sector + SECTOR))
                count = min(len(data), sector + SECTOR - at)
                self._window[1][at - sector : at - sector + count] = data[:count]
            at, data = at + count, data[count:]

    def _send_window(self) -> None:
        window, self._window = self._window, None
        if window:
            self._write_sectors(window[0], bytes(window[1]))

    def _write_sectors(self, at: int, data: bytes) -> None:
        for start in range(0, len(data), SECTOR):
            number, place = divmod(self.skew + at + start, BLOCK)
            if not self._cached or self._cached[0] != number:
                self._flush()
                self._cached = number, bytearray(self.blocks[number])
            self._cached[1][place : place + SECTOR] = data[start : start + SECTOR]

    def _before_read(self) -> None:
        pass

    def _flush(self) -> None:
        cached, self._cached = self._cached, None
        if cached:
            self._note(cached[0], bytes(cached[1]), True)

    def _note(self, block: int, after: bytes, erases: bool) -> None:
        if erases and not (block != NVM and self.chip.drive_is_external):
            assert self.dark, "an erase would freeze a row of the panel, lit"
            self.dark_erases += 1
        self.writes.append(Write(block, after, erases, dict(self.blocks)))
        self.blocks[block] = after

    def _load(self, name: str) -> Any:
        """A module of the driver's, which finds this model in place of the system."""
        heap = [0]

        def stat(path: str) -> tuple[int, ...]:
            if self.modified is None:
                raise OSError(errno.ENOENT, path)
            return (0,) * 6 + (self.file_size, *(self.modified,) * 3)

        def open_file(name: str | bytes, mode: str) -> _File:
            path = os.fsdecode(name)
            if path == PATH:
                stat(path)
            if mode != "rb" and not self.writable:
                raise OSError(errno.EROFS, path)
            heap[0] += 16 * (self.fragments if path == PATH else 1)
            return _File(self)

        def block(size: int) -> bytearray:
            if size > self.heap_block:
                raise MemoryError
            return bytearray(size)

        names: dict[str, Any] = {"__name__": name}
        exec(_code(name), names)
        names["open"], names["bytearray"] = open_file, block
        names["os"] = SimpleNamespace(stat=stat, sync=self._flush, listdir=lambda _: self.names)
        names["gc"] = SimpleNamespace(collect=lambda: None, mem_alloc=lambda: heap[0])
        return SimpleNamespace(**names)


class Rp2(Chip):
    profile = "pico-hub75"
    size = 4096

    def _before_read(self) -> None:
        self._flush()


class Samd51(Chip):
    profile = "matrixportal-m4"


class Esp32(Chip):
    """Its nvm is a record in a key-value store, and its drive has no cache."""

    profile = "matrixportal-s3"
    blank = b"\0"
    cluster = 1024

    def _write_sectors(self, at: int, data: bytes) -> None:
        super()._write_sectors(at, data)
        self._flush()


CHIPS = {"RP2": Rp2, "SAMD51": Samd51, "ESP32-S3": Esp32}


class _File:
    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._at = 0
        self._written = False

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = (0, self._at, self._chip.file_size)[whence] + offset
        assert self._at <= self._chip.file_size, "that would lengthen the file"
        return self._at

    def read(self, count: int) -> bytes:
        start, self._at = self._at, min(self._at + count, self._chip.file_size)
        return self._chip.read_file(start, self._at) if self._at > start else b""

    def write(self, data: bytes) -> None:
        self._written = True
        self._chip.write_file(self._at, bytes(data))
        self.seek(len(data), 1)

    def __enter__(self) -> Self:
        return self

    def close(self, *error: object) -> None:
        assert not self._written, "that would rewrite the directory"

    __exit__ = close


@cache
def _facts(name: str) -> tuple[Any, bytes]:
    profile = load_profile(name)
    return profile.board.chip, protecting_files(profile)[SAVES_FILE]


@cache
def _code(name: str) -> CodeType:
    spec: Any = importlib.util.find_spec(name)
    code: CodeType = spec.loader.get_code(name)
    return code


def _between(start: bytes, end: bytes, step: int) -> Iterator[bytes]:
    """A cut before and within a byte, and some in which all the bits were changing at once."""
    chance = random.Random(end)
    changing = [at for at in range(len(start)) if start[at] != end[at]]
    for at in changing[chance.randrange(step) :: step]:
        yield end[:at] + start[at:]
        half = start[at] ^ (start[at] ^ end[at]) & chance.getrandbits(8)
        yield end[:at] + bytes([half]) + start[at + 1 :]
    old, new = int.from_bytes(start), int.from_bytes(end)
    few = -1
    for halvings in range(1, 11):
        few &= chance.getrandbits(8 * len(start))
        for bits in (few, ~few) if halvings in (1, 10) else ():
            yield (old ^ (old ^ new) & bits).to_bytes(len(start))
    yield end
