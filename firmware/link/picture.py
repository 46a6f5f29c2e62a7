"""The panel's picture for a host: only the rows that have changed, a few at a time."""

from __future__ import annotations

from firmware.link import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.shell import Shell

_BAND = 512  # The most pixels in a reply, which is copied several times on its way out.


class Picture:
    def __init__(self) -> None:
        self._seen = self._unsent = b""
        self._at = 0

    def look(self, shell: Shell) -> list[Any]:
        """The palette, some rows with the place of each, and whether there are more."""
        if not self._unsent:
            self._unsent, self._at = shell.console.display.snapshot(), 0
        pixels, width = self._unsent, shell.canvas.width
        rows: list[Any] = []
        while self._at < len(pixels) and len(rows) * width < _BAND:
            start = self._at
            self._at += width
            row = pixels[start : self._at]
            if row != self._seen[start : self._at]:
                rows.append([start, wire.text_of(row)])
        if self._at == len(pixels):
            self._seen, self._unsent = pixels, b""
        return [shell.palette, rows, bool(self._unsent)]
