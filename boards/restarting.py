"""Starts code.py again, with a note for it. Runs on the board.

It is apart from boards.boot, whose drivers would take a Pico 0.2 s to import again.
"""

from __future__ import annotations

import time

import microcontroller
import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hal.drivers.nvm_storage import NvmStorage

_RESET = b"Dotcade"  # After the note: the reset was ours, and no power cut.
_NOTE, _MARK, _LASTING = 2, 9, 13  # Where those two end, and the time of day, which a reset loses.


def restart(note: int, storage: NvmStorage) -> None:
    memory = _lasting_memory()
    memory[0:_NOTE] = note.to_bytes(_NOTE, "little")
    if storage.writer:  # A reload would close it, and a power cut just then would wreck the drive.
        memory[_NOTE:_LASTING] = _RESET + int(time.time()).to_bytes(_LASTING - _MARK, "little")
        microcontroller.reset()
    supervisor.reload()


def take_note() -> int | None:
    """None unless this start is a restart."""
    memory = _lasting_memory()
    was_reset = memory[_NOTE:_MARK] == _RESET
    memory[_NOTE:_MARK] = bytes(len(_RESET))
    if was_reset:
        _set_time(int.from_bytes(memory[_MARK:_LASTING], "little") + 1)
    reloaded = supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD
    return memory[0] | memory[1] << 8 if reloaded or was_reset else None


def _set_time(seconds: int) -> None:
    import rtc

    rtc.RTC().datetime = time.localtime(seconds)


def _lasting_memory() -> Any:
    """RAM that a restart leaves alone. Every chip that restarts between games has some."""
    try:
        import alarm
    except ImportError:
        return bytearray(_LASTING)
    return alarm.sleep_memory
