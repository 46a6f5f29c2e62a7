"""Names the profile's key for what only the board can find wrong. Runs on the board.

A listed board imports this only once something has failed. `wiring` is "key=PIN key=PIN,PIN".
"""

import gc
import os

import board
import microcontroller

from hal.storage import SIZE


class StartError(Exception):
    pass


def check_board(mcus: tuple[str, ...], wiring: str) -> None:
    """For a board that the desktop knows nothing of, but its chip."""
    machine = os.uname().machine
    if not any(mcu in machine.lower().replace("-", "") for mcu in mcus):
        raise StartError(f"chip: this board says that it is {machine}")
    if microcontroller.nvm is None or len(microcontroller.nvm) < SIZE:
        raise StartError(f"boards: this board lacks the {SIZE} bytes of nvm that saves need")
    users: list[tuple[object, str, str]] = []
    for setting in wiring.split():
        key, names = setting.split("=")
        for name in names.split(","):
            pin = getattr(board, name, None)
            if not isinstance(pin, microcontroller.Pin):
                raise StartError(f"{key}: this board has no pin {name}; dir(board) lists its pins")
            for other, other_key, other_name in users:
                if other is pin and other_name != name:
                    raise StartError(f"{key}: {name} is the same pin as {other_key}, {other_name}")
            users.append((pin, key, name))


def check_heap(needed_kb: int) -> None:
    """Before any part has started. What is in use counts too, since that is the firmware."""
    heap_kb = (gc.mem_free() + gc.mem_alloc()) // 1024  # type: ignore[attr-defined]
    if heap_kb < needed_kb:
        raise StartError(
            f"display.width: this build needs {needed_kb} KB of heap; the board has {heap_kb}"
        )


def blame(error: Exception, kind_key: str, wiring: str) -> None:
    """Raise what a part's failure means, in the profile's terms."""
    section = kind_key.rpartition(".")[0]
    if isinstance(error, ImportError):
        raise StartError(f"{kind_key}: this board's CircuitPython cannot drive it: {error}")
    if isinstance(error, MemoryError):
        raise StartError(f"{section}: this board has no memory for it")
    raise StartError(f"{section}: {error}" + (f"; check {wiring}" if wiring else ""))
