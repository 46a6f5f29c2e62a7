"""What a list adds on a panel of one colour, or on a very wide one. No other panel loads this."""

from __future__ import annotations

from firmware.ui.colours import BLACK, WHITE
from firmware.ui.font import PITCH
from firmware.ui.list_rows import Rows
from firmware.ui.pictures import SIZE
from firmware.ui.posters import draw_picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.list_rows import Entry, Ink


class MarkedRows(Rows):
    """Marks the selected row with its picture, large, and with a line above and below it."""

    _large = b""

    def paint(self) -> None:
        super().paint()
        self._large = b""

    def show(self, entry: Entry, ink_of: Ink, selected: int, total: int) -> None:
        super().show(entry, ink_of, selected, total)
        canvas = self._canvas
        # Dark letters on a lit ground would be hard to read.
        for line in range(self.shown + 1) if canvas.mono else ():
            ink = WHITE if 0 <= self.top + line - selected <= 1 else BLACK
            y = self._labels[0].y + line * PITCH - 1
            canvas.fill(SIZE + 1, y, self._width - SIZE - 3, 1, ink)
        room, picture = canvas.width - self._width, self._entries[selected][0]
        if room and picture != self._large:
            self._large = picture
            scale = min(room - 4, canvas.height - 2) // SIZE
            x, y = self._width + (room - scale * SIZE) // 2, (canvas.height - scale * SIZE) // 2
            canvas.fill(x, y, scale * SIZE, scale * SIZE, BLACK)
            draw_picture(canvas, x, y, picture, scale)
