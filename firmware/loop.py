"""The one loop: a frame of the shell, a turn for the link if a host has called, then sleep."""

from __future__ import annotations

from firmware.shell.shell import FRAME_MS, Shell
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from hal.console import Console


def run(
    console: Console, seed: int, added: Sequence[str] = (), board: str = "", boot_ms: int = 0
) -> None:
    """Play until interrupted. `board` and `boot_ms` are only for telling a host."""
    clock = console.clock
    shell = Shell(console, seed, added)
    try:
        while True:
            began = clock.now()
            shell.respond()
            shell.work()
            if not shell.thinking():
                clock.sleep(max(FRAME_MS - elapsed(began, clock.now()), 0))
    finally:
        shell.close()
