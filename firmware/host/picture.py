"""The panel's picture for a host: only the rows that have changed, a few at a time."""

from __future__ import annotations

from array import array
from binascii import crc32

from firmware.host import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.shell import Shell

_BAND = 256  # The most pixels in a reply, which is copied several times on its way out.


class Picture:
    """It remembers each row by its checksum, since a copy of the panel would need a large block."""

    def __init__(self) -> None:
        self._seen = array("I")
        self._palette: list[int] = []
        self._rows: Iterator[tuple[int, bytes]] | None = None

    def look(self, shell: Shell) -> list[Any]:
        """The palette if it is new, some rows each with its place, and whether there are more."""
        stage = shell.stage
        self._seen = self._seen or array("I", [0] * stage.canvas.height)
        if stage.palette != self._palette:
            self._palette, self._rows = stage.palette, None
            return [self._palette, [], True]
        self._rows = self._rows or enumerate(stage.canvas.display.rows())
        band: list[Any] = []
        for y, row in self._rows:
            check = crc32(row)
            if check != self._seen[y]:
                self._seen[y] = check
                band.append([y * len(row), wire.text_of(row)])
                if len(band) * len(row) >= _BAND:
                    return [None, band, True]
        self._rows = None
        return [None, band, False]
