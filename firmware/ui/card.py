"""A picture with words, in a box of any size. The picture is always what is read first."""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, WHITE
from firmware.ui.font import HEIGHT, PITCH
from firmware.ui.label import Label
from firmware.ui.pictures import SIZE
from firmware.ui.posters import draw_picture

_LEAST_SCROLLING = 16  # Columns. Words cannot be read as they pass through fewer.


class Card(Part):
    """The words go under the picture, or else beside it, or else take turns with it."""

    def __init__(self, canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
        self._canvas = canvas
        self._box = x, y, width, height
        self._shows: tuple[bytes, str, int] | None = None
        self._labels: list[Label] = []
        self._place: tuple[int, int, int] | None = None  # The picture's x, y and scale.

    def set(self, picture: bytes, text: str, ink: int = WHITE) -> None:
        if (picture, text, ink) == self._shows:
            return
        self._shows, self.stale = (picture, text, ink), True
        canvas = self._canvas
        x, y, width, height = self._box
        lines = [text]
        if height >= SIZE + PITCH:
            rows = 2 if height >= 4 * PITCH - 1 else 1
            scale = min((height - rows * PITCH) // SIZE, width // SIZE, 4)
            y += (height - rows * PITCH - scale * SIZE + 1) // 2
            self._place = x + (width - scale * SIZE + 1) // 2, y, scale
            lines = self._split(text) if rows > 1 else lines
            y += scale * SIZE + 1 + (rows - len(lines)) * PITCH // 2
            self._labels = [Label(canvas, x, y + row * PITCH, width) for row in range(len(lines))]
        else:
            y += (height - HEIGHT) // 2
            beside = width - SIZE - 1
            if beside >= min(canvas.measure(text), _LEAST_SCROLLING):
                self._place = x if text else x + (width - SIZE + 1) // 2, y, 1
                self._labels = [Label(canvas, x + SIZE + 1, y, beside)] if text else []
            else:
                self._place = None
                self._labels = [_Ticker(canvas, x, y, width, picture)]
        for label, line in zip(self._labels, lines):
            label.follows = True
            label.set(line, ink)

    def _split(self, text: str) -> list[str]:
        """In two lines, if that lets all of it stand still."""
        measure, width = self._canvas.measure, self._box[2]
        words = text.split(" ")
        for count in range(1, len(words)) if width < measure(text) <= 2 * width + 3 else ():
            lines = [" ".join(words[:count]), " ".join(words[count:])]
            if max(map(measure, lines)) <= width:
                return lines
        return [text]

    def reading_ms(self) -> int:
        return self._labels[0].reading_ms() if self._labels else 0

    def draw(self, ms: int) -> None:
        if self.stale and self._shows:
            self.stale = False
            x, y, width, height = self._box
            self._canvas.fill(x, y, width, height, BLACK)
            if self._place:
                x, y, scale = self._place
                draw_picture(self._canvas, x, y, self._shows[0], scale)
            for label in self._labels:
                label.paint()
        for label in self._labels:
            label.draw(ms)


class _Ticker(Label):
    """The picture stands alone, then leaves to the left with its words behind it."""

    def __init__(self, canvas: Canvas, x: int, y: int, width: int, picture: bytes) -> None:
        super().__init__(canvas, x, y, width)
        self._picture = picture

    def set(self, text: str, ink: int = WHITE, ground: int = BLACK, scroll: bool = True) -> None:
        super().set(text, ink, ground)
        self._columns = bytearray(2) + self._columns + bytes(2)  # Clear of the picture.
        self._lap += 4

    def _too_long(self) -> bool:
        return True

    def _draw_text(self) -> None:
        super()._draw_text()
        left = ((self._width - SIZE + 1) // 2 - self._offset + SIZE) % self._lap - SIZE
        columns = self._picture[:SIZE][max(-left, 0) : max(self._width - left, 0)]
        self._canvas.stamp(self._x + max(left, 0), self.y, columns, self._picture[SIZE])
