"""The chip's non-volatile memory, which is outside the CIRCUITPY drive."""

from __future__ import annotations

from hal.storage import APPENDING, ERASING, PART, SIZE, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from nvm import ByteArray

    from hal.display import Display


class NvmStorage(Storage):
    """`appends` is for RP2 chips, which write over blank bytes without an erase."""

    def __init__(self, nvm: ByteArray, appends: bool, display: Display) -> None:
        self.kind = APPENDING if appends else ERASING
        self.read_between = self._read_between
        self._nvm = nvm
        self._display = display
        # Blanking it all in one erase takes one block of SIZE, which a heap in use no longer has.
        spare = display.spare
        self._block = spare[:SIZE] if spare and len(spare) >= SIZE else memoryview(bytearray(SIZE))

    def _read_between(self, start: int, end: int) -> bytes:
        return bytes(self._nvm[start:end])

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        while end > start and self._nvm[end - PART : end] == b"\xff" * PART:
            end -= PART
        return bytes(self._nvm[start:end]) if end > start else b""

    def parts(self) -> Iterator[bytes]:
        blanks = 0  # Held back, since those at the end need not be given.
        for start in range(0, SIZE, PART):
            part = self.read(start, start + PART)
            if part:
                for _ in range(blanks):
                    yield b"\xff" * PART
                yield part
            blanks = 0 if part else blanks + 1

    def replace(self, data: bytes) -> None:
        self.replace_with([data])

    def replace_with(self, parts: list[bytes]) -> None:
        if sum(map(len, parts)) > SIZE:
            raise ValueError("more than nvm holds")
        block, blank = self._block, b"\xff" * PART
        picture = []  # What the block held, in pieces that fit the heap's holes.
        self._display.suspend(True)
        try:
            for at in range(0, SIZE, PART):
                picture.append(bytes(block[at : at + PART]))
                block[at : at + PART] = blank
            at = 0
            for data in parts:
                block[at : at + len(data)] = data
                at += len(data)
            for at in range(0, SIZE, PART):
                if self._nvm[at : at + PART] != block[at : at + PART]:
                    self._write(0, block)
                    break
        finally:
            for at, piece in enumerate(picture):
                block[at * PART : (at + 1) * PART] = piece
            self._display.suspend(False)

    def append(self, offset: int, data: bytes) -> None:
        end = offset + len(data)
        # The chip would quietly erase and rewrite everything, which a power cut can interrupt.
        if self.kind != APPENDING or end > SIZE or self._nvm[offset:end] != b"\xff" * len(data):
            raise OSError("no blank nvm there")
        self._write(offset, data)

    def _write(self, offset: int, data: bytes | memoryview) -> None:
        try:
            self._nvm[offset : offset + len(data)] = data
        except RuntimeError as error:
            raise OSError("cannot write to nvm") from error
