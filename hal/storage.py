"""The storage: one small block of bytes that outlives the power."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

SIZE = 4096
PART = 256  # This many bytes find room on the most worn heap.

# What a write costs, which decides when the firmware makes one.
ATOMIC = 0  # `replace` is cheap and happens whole or not at all: a file.
APPENDING = 1  # `append` is cheap and safe; `replace` erases first: RP2 flash.
ERASING = 2  # Every write erases first: SAMD51 and ESP32 flash.


class Storage:
    """Reads and writes raise OSError when the medium fails."""

    kind = ATOMIC
    # Whoever sets this can paint the panel again, and is asked to after each erase.
    repaint: Callable[[], None] | None = None
    # If a driver can read the bytes between two places cheaply, the saves need not be in the heap.
    # Its `replace_with` then also takes a range as a part, for the bytes that it holds there now.
    read_between: Callable[[int, int], bytes] | None = None

    def read(self) -> bytes:
        """What is stored, perhaps followed by blank bytes (0xFF or 0x00) up to SIZE."""
        raise NotImplementedError

    def parts(self) -> Iterator[bytes]:
        """As `read`, a little at a time. A board's driver never holds it all in one block."""
        data = self.read()
        for at in range(0, len(data), PART):
            yield data[at : at + PART]

    def replace(self, data: bytes) -> None:
        """Store up to SIZE bytes in place of everything. Flash that holds them is left alone."""
        raise NotImplementedError

    def replace_with(self, parts: list[bytes]) -> None:
        """As `replace`. A board's driver does without the join, for which its heap has no hole."""
        self.replace(b"".join(parts))

    def append(self, offset: int, data: bytes) -> None:
        """Write over blank bytes without an erase. Only APPENDING storage has this."""
        raise NotImplementedError

    def __enter__(self) -> None:
        """Keep other programs from writing until the block ends. Never raises."""

    def __exit__(self, *error: object) -> None:
        pass
