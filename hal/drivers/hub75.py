"""A HUB75 panel, scanned by CircuitPython's rgbmatrix."""

from __future__ import annotations

from hal.drivers.bitmap import BitmapDisplay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from rgbmatrix import RGBMatrix


class Hub75(BitmapDisplay):
    """Draws straight into the matrix's RGB565 buffer, which reaches the LEDs only in `show`.

    Equal colours get inks that differ in the bits below the panel's depth, which lets `rows`
    tell them apart. A palette with too many equal colours for that is drawn as indices in a
    second buffer, and converted, slowly, in `show`. The matrix may be a hal.drivers.rehung.Rehung.
    """

    def __init__(self, matrix: RGBMatrix, bit_depth: int, colour_order: str) -> None:
        self._scanned = memoryview(getattr(matrix, "picture", matrix))  # type: ignore[arg-type]
        super().__init__(matrix.width, matrix.height, self._scanned)
        self.darkest = 256 >> bit_depth
        self._matrix = matrix
        self._shifts = [8 * "BGR".index(channel) for channel in colour_order]
        spare = 31 >> bit_depth
        self._unlit_bits = spare << 11 | (63 >> bit_depth) << 5 | spare
        self._late_colours: list[int] | None = None
        # At the greatest depth the second buffer will be needed, when no heap has room for it.
        self._indices = bytearray(len(self._scanned)) if bit_depth > 4 else None
        self.fill_rect(0, 0, self.width, self.height, 0)
        self.show()

    def set_palette(self, colours: Sequence[int]) -> None:
        red, green, blue = self._shifts
        unlit = self._unlit_bits
        lit = [
            ((c >> red & 0xF8) << 8 | (c >> green & 0xFC) << 3 | (c >> blue & 0xF8) >> 3) & ~unlit
            for c in colours
        ]
        self._late_colours = None
        self.inks = inks = []
        for colour in lit:
            tag = 0
            while colour | tag in inks and tag != unlit:
                tag = (tag - unlit) & unlit  # Counts up within the unlit bits.
            if colour | tag in inks:
                self._late_colours = lit
                self.inks = list(range(len(lit)))
                self.pixels = memoryview(self._indices or bytearray(len(self._scanned)))
                break
            inks.append(colour | tag)
        else:
            self.pixels = self._scanned
        self.fill_rect(0, 0, self.width, self.height, 0)

    def show(self) -> None:
        colours = self._late_colours
        if colours:
            scanned, pixels = self._scanned, self.pixels
            for at in range(len(scanned)):
                scanned[at] = colours[pixels[at]]
        self._matrix.refresh()

    def rows(self) -> Iterator[bytes]:
        index_of = {ink: index for index, ink in enumerate(self.inks)}
        background, width = self.inks[0], self.width
        for start in range(0, len(self.pixels), width):
            row = bytearray(width)
            at = -1  # `enumerate` would allocate a tuple for every pixel.
            for ink in self.pixels[start : start + width]:
                at += 1
                if ink != background:
                    row[at] = index_of[ink]
            yield bytes(row)

    def suspend(self, suspended: bool) -> None:
        self._matrix.brightness = 0 if suspended else 1

    def deinit(self) -> None:
        self._matrix.deinit()
