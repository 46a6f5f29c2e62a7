"""A console with no window, which runs in virtual time."""

import sys
from collections.abc import Sequence
from pathlib import Path

from boards.profile import Profile
from firmware.shell.remote import Remote
from hal.drivers.file_storage import FileStorage
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer


class StandardError(Serial):
    """Where a board would print an exception's report."""

    def write(self, text: str) -> None:
        sys.stderr.write(text)


def headless(
    profile: Profile, seed: int, data: Path | None = None, added: Sequence[str] = ()
) -> Remote:
    """Without a `data` folder, nothing is stored."""
    display = Framebuffer(profile.width, profile.height, profile.darkest)
    storage = FileStorage(data) if data else MemoryStorage()
    return Remote(display, VirtualBuzzer(), storage, StandardError(), profile.speed, seed, added)
