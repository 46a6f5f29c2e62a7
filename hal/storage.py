"""The storage: one small block of bytes that outlives the power."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

SIZE = 4096

# What a write costs, which decides when the firmware makes one.
CHEAP = 0  # Next to nothing. Only this kind may be written by other programs too.
APPENDING = 1  # `append` is cheap, and `replace` costs as on the next.
ERASING = 2  # `replace` holds everything up for a moment.
FRAGILE = 3  # It also wears the medium out, and alone of these kinds it can be cut in half.


class Storage:
    """Reads and writes raise OSError when the medium fails."""

    kind = CHEAP

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        """A slice of what is stored, which blank bytes (0xFF or 0x00) may follow up to SIZE."""
        raise NotImplementedError

    def replace(self, parts: Iterable[bytes]) -> None:
        """Store these in place of everything: all of them or, whatever goes wrong, none.

        They may be read from the storage as they are taken. More than SIZE bytes is a ValueError.
        """
        raise NotImplementedError

    def append(self, offset: int, data: bytes) -> None:
        """Write over bytes of 0xFF, and harm no others. Only APPENDING storage has this."""
        raise NotImplementedError

    def __enter__(self) -> None:
        """Keep other programs from writing until the block ends. Blocks may nest. Never raises."""

    def __exit__(self, *error: object) -> None:
        pass


def checked(size: int) -> int:
    if size > SIZE:
        raise ValueError("more than the saves hold")
    return size
