"""Counts executed firmware lines, a steady stand-in for time on a board."""

import sys
from types import FrameType
from typing import Any, Self

from dotcade import ROOT


class LineCounter:
    """Within `with`, adds each executed line of `folder` to `count`."""

    def __init__(self, folder: str = "firmware") -> None:
        self.count = 0
        self._prefix = str(ROOT / folder)

    def __enter__(self) -> Self:
        self._outer = sys.gettrace()
        sys.settrace(self._enter_frame)
        return self

    def __exit__(self, *error: object) -> None:
        sys.settrace(self._outer)

    def _enter_frame(self, frame: FrameType, event: str, arg: object) -> Any:
        return self._count if frame.f_code.co_filename.startswith(self._prefix) else None

    def _count(self, frame: FrameType, event: str, arg: object) -> Any:
        self.count += event == "line"
        return self._count
