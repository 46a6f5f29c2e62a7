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
        self._columns = bytearray()
        self._places = self._read(drawings)  # A letter's first column times 16, plus its advance.
        self._own_columns = len(self._columns)
        self._others: dict[int, int] = {}

    def speak(self, drawings: Sequence[tuple[str, str]]) -> None:
        """Take a language's letters in place of the last's. A whole new font might find no room."""
        self._others = {}
        self._columns[self._own_columns :] = b""
        self._others = self._read(drawings)

    def _read(self, drawings: Sequence[tuple[str, str]]) -> dict[int, int]:
        columns, places = self._columns, {}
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
                places[ord(letter)] = start << 4 | len(columns) - start
        return places

    def render(self, text: str) -> bytearray:
        """The text's columns of bits, as `stamp` takes them."""
        source, columns = self._columns, bytearray()
        others, places = self._others, self._places
        for letter in text:
            code = ord(letter)
            place = others.get(code) or places.get(code) or self._place(code)
            columns += source[place >> 4 : (place >> 4) + (place & 15)]
        return columns[:-1]

    def measure(self, text: str) -> int:
        others, places = self._others, self._places
        width = 0
        for letter in text:
            code = ord(letter)
            width += (others.get(code) or places.get(code) or self._place(code)) & 15
        return max(width - 1, 0)

    def _place(self, code: int) -> int:
        # A board's str.upper() knows only Latin. Cyrillic too keeps its capitals 32 lower.
        return self._others.get(code - 32) or self._places.get(code - 32) or self._places[63]  # ?
