"""A proportional upper-case font: five LEDs high, with a row above and below for accents."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

HEIGHT = 7
PITCH = 8


class Font:
    """Takes pairs of some letters and their art: side by side, in 5 rows or in all 7."""

    def __init__(self, drawings: Sequence[tuple[str, str]]) -> None:
        # One run of columns, since an object for each letter would take four times the memory.
        self._columns = columns = bytearray()
        self._places: dict[int, int] = {}  # A letter's first column times 16, plus its advance.
        for letters, art in drawings:
            rows = [row.strip().encode() for row in art.strip().split("\n")]
            x = 0
            for letter in letters:
                start = len(columns)
                while x < len(rows[0]) and rows[0][x] != 32:
                    bits, bit = 0, 1 << (HEIGHT - len(rows)) // 2
                    for row in rows:
                        bits |= bit * (row[x] == 35)  # "#"
                        bit <<= 1
                    columns.append(bits)
                    x += 1
                x += 1
                columns.append(0)
                self._places[ord(letter)] = start << 4 | len(columns) - start

    def render(self, text: str) -> bytearray:
        """The text's columns of bits, as `stamp` takes them."""
        source, places, columns = self._columns, self._places, bytearray()
        for letter in text:
            place = places.get(ord(letter)) or self._place(letter)
            columns += source[place >> 4 : (place >> 4) + (place & 15)]
        return columns[:-1]

    def measure(self, text: str) -> int:
        places, width = self._places, 0
        for letter in text:
            width += (places.get(ord(letter)) or self._place(letter)) & 15
        return max(width - 1, 0)

    def _place(self, letter: str) -> int:
        # A board's str.upper() knows only Latin. Cyrillic too keeps its capitals 32 lower.
        return self._places.get(ord(letter) - 32) or self._places[63]  # "?"
