"""The chip's non-volatile memory, which is outside the CIRCUITPY drive."""

from __future__ import annotations

from hal.storage import APPENDING, ERASING, PART, SIZE, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from nvm import ByteArray

    from hal.display import Display

_STEP = 64  # A rewrite may fall in mid-game, so it copies in steps that fit a full heap's holes.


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

    def replace_with(self, parts: list[Any]) -> None:
        if sum(map(len, parts)) > SIZE:
            raise ValueError("more than nvm holds")
        block, steps = self._block, range(0, SIZE, _STEP)
        # The block may be the panel's picture, which must be put back unless it is painted again.
        picture = [] if self.repaint else [bytes(block[at : at + _STEP]) for at in steps]
        self._display.suspend(True)
        try:
            self._gather(parts)
            for at in steps:
                if self._nvm[at : at + _STEP] != block[at : at + _STEP]:
                    self._write(0, block)
                    break
        finally:
            for at in steps:
                block[at : at + _STEP] = picture[at // _STEP] if picture else bytes(_STEP)
            self._display.suspend(False)
            if self.repaint:
                self.repaint()

    def _gather(self, parts: list[Any]) -> None:
        block, end = self._block, 0
        for at in range(0, SIZE, _STEP):
            block[at : at + _STEP] = b"\xff" * _STEP
        for part in parts:
            for at in range(0, len(part), _STEP):
                data = part[at : at + _STEP]
                if isinstance(data, range):
                    data = self._nvm[data[0] : data[-1] + 1]
                block[end : end + len(data)] = data
                end += len(data)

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
