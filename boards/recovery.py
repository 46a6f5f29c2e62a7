"""Finds the saves as the last power cut left them. Runs on the board, as it starts."""

from __future__ import annotations

from hal.drivers.saves_file import (
    ANY_NVM,
    FIRST,
    HEAD_SIZE,
    PATH,
    STRIDE,
    adopt,
    base_of,
    contents,
)
from hal.storage import APPENDING, ERASING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.drivers.nvm_storage import NvmStorage


def recover(storage: NvmStorage) -> None:
    """Have the storage read from the newest whole record, if there is one for its nvm."""
    try:
        file = open(PATH, "rb")  # noqa: SIM115 (the saves are read from it for as long as we run)
        heads = []
        for place in range(FIRST, file.seek(0, 2), STRIDE):
            file.seek(place)
            heads.append((file.read(HEAD_SIZE), place))
        for head, place in sorted(heads, reverse=True):
            if any(head) and adopt(storage, file, place, head):
                if head[4:] not in (ANY_NVM, base_of(storage)):
                    storage.copy = None
                break
        if storage.kind != APPENDING:
            open(PATH, "r+b").close()
            storage.kind = ERASING
        elif storage.copy:  # The power was cut while that went to nvm.
            storage.rewriting = True
            storage.replace(contents(storage))
    except OSError:
        pass  # The storage makes do with what it has.
