"""Estimates of what the play would cost on the profile's board."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from boards.profile import Profile
from firmware.shell.shell import FRAME_MS, Shell
from simulator.lines import LineCounter

_SLOW_MS = 50  # From a button to the panel, anything longer is felt.
_FRAMES = 2000 // FRAME_MS


class Meter(LineCounter):
    """Turns the lines that each frame executes into time, at the chip's speed."""

    def __init__(self, profile: Profile, shell: Shell, added: Sequence[Path] = ()) -> None:
        super().__init__(*added)
        self._profile = profile
        self._shell = shell
        self._frames: deque[int] = deque([0], _FRAMES)
        self._responding = 0
        self._thought: object = None
        self._thought_lines = 0

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Run one frame inside this."""
        shell = self._shell
        loading = shell.router.task
        self.count = self._responding = 0
        with self:
            yield
        # A board slices tasks and thoughts to fit its frames, so they do not make one longer.
        if not loading and not shell.router.task:
            self._frames.append(self._responding)
        if self._thought:
            self._thought_lines += self.count - self._responding

    def rows(self, pixels: bytes, palette: Sequence[int]) -> list[tuple[str, str, bool]]:
        """Each is a name, a value, and whether the value deserves a warning."""
        profile = self._profile
        worst_ms = max(self._frames) * 1000 / profile.speed
        current = profile.milliamps(pixels, palette)
        capped = profile.panel.is_capped(current)
        return [
            (f"Estimates for the {profile.chip}", "", False),
            ("Slowest frame in 2 s", f"{worst_ms:.1f} ms", worst_ms > _SLOW_MS),
            ("Last thought", f"{self._thought_lines / profile.speed:.1f} s", False),
            ("LED current", f"{current} mA{', capped' * capped}", capped),
        ]

    def _enter_frame(self, frame: FrameType, event: str, arg: object) -> Any:
        if frame.f_code is Shell.work.__code__:
            self._responding = self.count
            before, self._thought = self._thought, self._shell.router.screen.thought
            if self._thought and self._thought is not before:
                self._thought_lines = 0
        return super()._enter_frame(frame, event, arg)
