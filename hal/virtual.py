"""Parts that a program works instead of a person: for scripts, tests and a host."""

from __future__ import annotations

from hal.buzzer import Buzzer
from hal.storage import SIZE, Storage
from hal.virtual_input import START_MS as START_MS
from hal.virtual_input import VirtualButtons as VirtualButtons
from hal.virtual_input import VirtualClock as VirtualClock


class VirtualBuzzer(Buzzer):
    def __init__(self) -> None:
        self.hertz = 0

    def tone(self, hertz: int) -> None:
        self.hertz = hertz


class MemoryStorage(Storage):
    def __init__(self, data: bytes = b"") -> None:
        self._data = data

    def read(self) -> bytes:
        return self._data

    def replace(self, data: bytes) -> None:
        if len(data) > SIZE:
            raise ValueError(f"{len(data)} bytes do not fit in {SIZE}")
        self._data = bytes(data)
