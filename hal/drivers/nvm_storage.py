"""The chip's non-volatile memory, which is outside the CIRCUITPY drive."""

from __future__ import annotations

from hal.storage import APPENDING, ERASING, SIZE, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray

    from hal.drivers.bitmap import BitmapDisplay


class NvmStorage(Storage):
    """`appends` is for RP2 chips, which write over blank bytes without an erase."""

    def __init__(self, nvm: ByteArray, appends: bool, display: BitmapDisplay) -> None:
        self.kind = APPENDING if appends else ERASING
        self._nvm = nvm
        self._display = display

    def read(self) -> bytes:
        return bytes(self._nvm[0:SIZE])

    def replace(self, data: bytes) -> None:
        if len(data) > SIZE:
            raise ValueError(f"{len(data)} bytes do not fit in {SIZE}")
        block = data + b"\xff" * (SIZE - len(data))
        if self._nvm[0:SIZE] != block:
            self._display.suspend(True)
            try:
                self._write(0, block)
            finally:
                self._display.suspend(False)

    def append(self, offset: int, data: bytes) -> None:
        end = offset + len(data)
        # The chip would quietly erase and rewrite everything, which a power cut can interrupt.
        if self.kind != APPENDING or end > SIZE or self._nvm[offset:end] != b"\xff" * len(data):
            raise OSError("no blank nvm there")
        self._write(offset, data)

    def _write(self, offset: int, data: bytes) -> None:
        try:
            self._nvm[offset : offset + len(data)] = data
        except RuntimeError as error:
            raise OSError("cannot write to nvm") from error
