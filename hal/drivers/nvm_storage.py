"""A board's saves: in the chip's nvm, or in a copy on the drive while nvm cannot be trusted.

This is all that stays in memory. docs/internals/saves.md explains the whole.
"""

from __future__ import annotations

from hal.storage import APPENDING, FRAGILE, SIZE, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, BinaryIO


class NvmStorage(Storage):
    """It has to be given to `boards.recovery`. `load` imports the `rewriter` for a moment.

    `suspend` is told when erasing begins and ends. The rest is in boards/computers/_chips.toml.
    """

    def __init__(
        self,
        nvm: Any,
        load: Callable[[str], Any],
        rewriter: str,
        suspend: Callable[[bool], None],
        nvm_appends: bool = False,
        nvm_is_loaded: bool = False,
        drive_is_external: bool = False,
    ) -> None:
        self.kind = APPENDING if nvm_appends else FRAGILE
        self.nvm = nvm
        self.nvm_bytes = nvm[:SIZE] if nvm_is_loaded else nvm
        self.suspend = suspend
        self.drive_is_external = drive_is_external
        self._load, self._rewriter = load, rewriter
        self.head = b""  # Of the newest record in the file.
        self.copy: tuple[BinaryIO, int, int] | None = None  # Its file, place and size, if in use.
        self.rewriting = False
        # Once it has written, this file must never be closed, nor left to the collector.
        self.writer: BinaryIO | None = None
        self.stat: object = None  # This and its place in the directory, when it was opened.
        self.place = 0

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        if not self.copy:
            return bytes(self.nvm_bytes[start:end])
        file, place, size = self.copy
        file.seek(place)
        if file.read(len(self.head)) != self.head:
            raise OSError("a computer has written over the saves")
        file.seek(start, 1)
        return file.read(max(min(end, size) - start, 0))

    def replace(self, parts: Iterable[bytes]) -> None:
        self._load(self._rewriter).replace(self, parts)

    def append(self, offset: int, data: bytes) -> None:
        end = offset + len(data)
        # The chip would quietly erase and rewrite everything, which a power cut can interrupt.
        if self.rewriting or end > SIZE or self.nvm[offset:end] != b"\xff" * len(data):
            raise OSError("no blank nvm there")
        self.nvm[offset:end] = data

    def at_exit(self, reset: Callable[[], None]) -> None:
        """CircuitPython is about to close the file, which only a reset can prevent."""
        if self.writer and not self._load(self._rewriter).may_close(self):
            reset()
