"""Counts executed firmware lines, a steady stand-in for time on a board."""

import os
import sys
from pathlib import Path
from types import FrameType
from typing import Any, Self

import firmware
from firmware.memory import modules


class LineCounter:
    """Within `with`, adds to `count` each executed line of the firmware and of other `folders`."""

    def __init__(self, *folders: Path) -> None:
        self.count = 0
        roots = [*firmware.__path__, *(str(folder.resolve()) for folder in folders)]
        self._prefixes = tuple(os.path.join(root, "") for root in roots)

    def __enter__(self) -> Self:
        self._outer = sys.gettrace()
        sys.settrace(self._enter_frame)
        return self

    def __exit__(self, *error: object) -> None:
        sys.settrace(self._outer)

    def _enter_frame(self, frame: FrameType, event: str, arg: object) -> Any:
        file = frame.f_code.co_filename
        # That module goes through all that are loaded, which here are hundreds of times a board's.
        return self._count if file.startswith(self._prefixes) and file != modules.__file__ else None

    def _count(self, frame: FrameType, event: str, arg: object) -> Any:
        self.count += event == "line"
        return self._count
