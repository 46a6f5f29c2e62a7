"""A script's saves, which stay in memory in the pieces that they come in."""

from __future__ import annotations

from hal.storage import ERASING, SIZE, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Scratch(Storage):
    kind = ERASING

    def __init__(self, parts: list[bytes]) -> None:
        self._parts = parts

    def read(self) -> bytes:
        return b"".join(self._parts)

    def parts(self) -> Iterator[bytes]:
        return iter(self._parts)

    def replace(self, data: bytes) -> None:
        self.replace_with([bytes(data)])

    def replace_with(self, parts: list[bytes]) -> None:
        if sum(map(len, parts)) > SIZE:
            raise ValueError("more than the saves hold")
        self._parts = parts
