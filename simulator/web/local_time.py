"""Stands for the module `time`, which in MicroPython knows only UTC."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class LocalTime:
    """As on a board, there are no zones: `time` itself counts the local time."""

    def __init__(self, zone_seconds: Callable[[], int]) -> None:
        self._zone_seconds = zone_seconds

    def __getattr__(self, name: str) -> Any:
        return getattr(time, name)

    def localtime(self, seconds: int | None = None) -> Any:
        return time.gmtime(self.time() if seconds is None else seconds)

    def time(self) -> int:
        return int(time.time()) + int(self._zone_seconds())
