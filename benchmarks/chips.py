"""Models of `microcontroller.nvm` on each chip family, after CircuitPython's nvm/ByteArray.c."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from hal.drivers.nvm_storage import NvmStorage


class Write(NamedTuple):
    before: bytes
    after: bytes
    erases: bool


class Chip:
    """Slices like nvm, and lists every assignment in `writes`."""

    size = 8192
    blank = b"\xff"
    appends = False

    def __init__(self, content: bytes = b"") -> None:
        self.content = content.ljust(self.size, self.blank)
        self.writes: list[Write] = []

    def __getitem__(self, span: slice) -> bytearray:
        return bytearray(self.content[span])

    def __setitem__(self, span: slice, data: bytes) -> None:
        before = self.content
        if len(before[span]) != len(data):
            raise ValueError("Slice and value different lengths.")
        self.content = before[: span.start] + data + before[span.stop :]
        erases = not self.appends or before[span] != self.blank * len(data)
        self.writes.append(Write(before, self.content, erases))

    def erases(self) -> int:
        return sum(write.erases for write in self.writes)

    def storage(self) -> NvmStorage:
        """The board's own driver, on this model."""
        return NvmStorage(cast(Any, self), self.appends, cast(Any, _NoPanel()))

    def cuts(self, write: Write) -> Iterator[bytes]:
        """What a power cut during a write may leave."""
        start = write.before
        if write.erases:
            start = self.blank * self.size
            yield from _between(write.before, start)
        yield from _between(start, write.after)


class Rp2(Chip):
    size = 4096
    appends = True


class Samd51(Chip):
    pass


class Esp32(Chip):
    """The block is a record in a key-value store: deleted, then stored whole."""

    blank = b"\0"

    def cuts(self, write: Write) -> Iterator[bytes]:
        yield from (write.before, self.blank * self.size)


CHIPS = {"RP2": Rp2, "SAMD51": Samd51, "ESP32-S3": Esp32}


class _NoPanel:
    spare = None

    def suspend(self, suspended: bool) -> None:
        pass


def _between(start: bytes, end: bytes) -> Iterator[bytes]:
    """A cut before and within each byte, and some in which all the bits were changing at once."""
    chance = random.Random(end)
    changing = [at for at in range(len(start)) if start[at] != end[at]]
    image = bytearray(start)
    for at in changing:
        yield bytes(image)
        image[at] ^= (start[at] ^ end[at]) & chance.getrandbits(8)
        yield bytes(image)
        image[at] = end[at]
    for share in (0.001, 0.01, 0.5, 0.99, 0.999):
        image = bytearray(start)
        for at in changing:
            bits = sum(1 << bit for bit in range(8) if chance.random() < share)
            image[at] ^= (start[at] ^ end[at]) & bits
        yield bytes(image)
