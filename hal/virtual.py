"""Parts that a program works instead of a person: for scripts, tests and a host."""

from __future__ import annotations

from hal.buzzer import Buzzer
from hal.storage import SIZE, Storage, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class VirtualBuzzer(Buzzer):
    def __init__(self) -> None:
        self.hertz = 0

    def tone(self, hertz: int) -> None:
        self.hertz = hertz


class MemoryStorage(Storage):
    def __init__(self, data: bytes = b"") -> None:
        self._data = data

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        return self._data[start:end]

    def replace(self, parts: Iterable[bytes]) -> None:
        data = b"".join(parts)
        checked(len(data))
        self._data = data
