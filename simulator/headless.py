"""A console with no window, which runs in virtual time."""

from collections.abc import Sequence
from pathlib import Path

from boards.profile import Profile
from firmware.host.remote import Remote
from hal.drivers.file_storage import FileStorage
from hal.drivers.stderr_serial import StderrSerial
from hal.framebuffer import Framebuffer
from hal.line import Line
from hal.storage import Storage
from hal.virtual import MemoryStorage, VirtualBuzzer


def headless(
    profile: Profile,
    seed: int,
    data: Path | None = None,
    added: Sequence[str] = (),
    saves: bytes = b"",
    work_per_frame: int | None = None,
    line: Line | None = None,
    storage: Storage | None = None,
) -> Remote:
    """Without a `data` folder or a `storage`, it starts from `saves` and stores nothing."""
    display = Framebuffer(profile.width, profile.height, profile.darkest, profile.mono)
    storage = storage or (FileStorage(data) if data else MemoryStorage(saves))
    parts = display, VirtualBuzzer(), storage, StderrSerial()
    return Remote(*parts, profile.speed, seed, added, work_per_frame, line, profile.lineup)
