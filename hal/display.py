"""The matrix display: palette colours, a few bulk calls, the origin at the top left."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

PALETTE_SIZE = 38


class Display:
    """Callers keep every drawing inside the panel: a driver need not check."""

    width: int
    height: int
    darkest = 1  # The lowest 8-bit channel value that still lights an LED.
    mono = False  # Whether the LEDs are only on or off: on for every colour but black.

    # Optional, for sprites, which are painted by a `Blitter` as hal/blitter.py describes it.
    has_pixels: bool  # Whether that may store `inks[colour]` in `pixels`, row by row.
    blitters: Sequence[str]  # Modules to take it from, in place of the usual. The best is first.

    def set_palette(self, colours: Sequence[int]) -> None:
        """Take up to PALETTE_SIZE LED drive levels, as 0xRRGGBB. The caller then repaints."""
        raise NotImplementedError

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """Fill at least one pixel with a palette index."""
        raise NotImplementedError

    def stamp(self, x: int, y: int, columns: Sequence[int], colour: int) -> None:
        """Paint the set bits of each column, bit 0 at the top, and leave the rest."""
        for bits in columns:
            row = y
            while bits:
                if bits & 1:
                    self.fill_rect(x, row, 1, 1, colour)
                bits >>= 1
                row += 1
            x += 1

    def show(self) -> None:
        """Put what has been drawn on the LEDs."""
        raise NotImplementedError

    def rows(self) -> Iterator[bytes]:
        """The palette index of every pixel, a row at a time, so as to need no large block."""
        raise NotImplementedError

    def snapshot(self) -> bytes:
        return b"".join(list(self.rows()))

    def suspend(self, suspended: bool) -> None:
        """Called round a flash erase, during which the chip cannot scan a panel."""

    def deinit(self) -> None:
        """Go dark and release the hardware."""
