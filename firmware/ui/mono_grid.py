"""A grid on a panel of one colour. Marks differ by shape, and by rhythm where shapes run out.

A mark lights once a second, for a time of its own. The cursor stutters.
"""

from __future__ import annotations

from firmware.ui.colours import BLACK, SECOND, WHITE
from firmware.ui.grid import UNKNOWN, Grid
from firmware.ui.rhythms import BEAT_MS, BEATS, BLIP, DARK, FAST, LONG, SHORT, SLOW, STEADY, WINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from firmware.ui.canvas import Canvas
    from firmware.ui.grid import Sized

    Shape = Callable[[int], list[int]]
    Sign = tuple[Shape | None, int]  # A shape, if any, and its rhythm.

# The cursor on a single LED, for each rhythm of the mark under it. More light there, more here.
_STUTTERS = {
    DARK: FAST,
    BLIP: 0b001001,
    SHORT: 0b001101,
    SLOW: 0b000101,
    LONG: 0b001011,
    WINK: 0b011011,
    STEADY: 0b010111,
}
_INVERTING = 0b000101  # The cursor on a larger cell.
_OFF: Sized = BLACK, BLACK, None
_RINGING = 0b011011  # The cursor round a cell.


def padded(shape: Shape, size: int) -> list[int]:
    return (list(shape(size)) + [0] * size)[:size]


def _flashes(rhythm: int) -> int:
    return bin(rhythm & ~(rhythm << 1 | rhythm >> BEATS - 1)).count("1")


class MonoGrid(Grid):
    """It keeps time itself, so the cursor's colour says only whose it is: O's ring is rounded."""

    def __init__(
        self,
        canvas: Canvas,
        cells: bytearray,
        columns: int,
        signs: Callable[[], Sequence[Sign]],
        size: int,
        gap: int = 0,
        window: tuple[int, int] | None = None,
    ) -> None:
        """`signs` is called at the first drawing, where a board's stack has room."""
        super().__init__(canvas, cells, columns, (), size, gap, window)
        self._signs: Callable[[], Sequence[Sign]] | None = signs
        self._ms = self._moved_ms = self._beat = 0
        self._rounded = False

    def _learn(self, signs: Sequence[Sign]) -> None:
        self._signs = None
        self._shapes = [padded(shape, self.size) if shape else None for shape, _ in signs]
        self._rhythms = [rhythm if shape else DARK for shape, rhythm in signs]
        self._looks = [_OFF] * len(signs)
        spare = [r for r in range(STEADY) if _flashes(r) > 1 and r not in _STUTTERS.values()]
        self._stutters = dict(_STUTTERS)
        for rhythm in self._rhythms:
            if rhythm not in self._stutters:
                self._stutters[rhythm] = spare.pop()
        self._light_looks()

    def point(self, cell: int, colour: int | None, marked: bool = False) -> None:
        self._rounded = colour == SECOND
        if cell != self.cursor:
            self._moved_ms = BEAT_MS
            if not self.gap and self.cursor >= 0:
                self._forget(self.cursor)
            super().point(cell, None)

    def draw(self, ms: int) -> None:
        if self._signs:
            self._learn(self._signs())
        self._ms = (self._ms + ms) % (BEATS * BEAT_MS)
        settled = 0 < self._moved_ms <= ms
        self._moved_ms = max(self._moved_ms - ms, 0)
        moved = self._moved_ms > 0  # A cursor that has just moved shows at once.
        beat = self._ms // BEAT_MS
        if beat != self._beat or settled:
            self._beat = beat
            self._light_looks()
        if self.gap:
            self._colour = WHITE if moved or _RINGING >> beat & 1 else None
        drawing = bool(self.stale or self._unscanned or self._touched)
        super().draw(ms)
        if drawing and self.cursor >= 0 and not self.gap:
            self._draw_cursor(moved)

    def _light_looks(self) -> None:
        """Give each look its state for this beat, and redraw the cells of those that change."""
        changed = []
        for look, rhythm in enumerate(self._rhythms):
            now = (BLACK, WHITE, self._shapes[look]) if rhythm >> self._beat & 1 else _OFF
            if now != self._looks[look]:
                self._looks[look] = now
                changed.append(look)
        drawn = self._drawn
        if any(bytes((look,)) in drawn for look in changed):
            for at in range(len(drawn)):
                if drawn[at] in changed:
                    drawn[at] = UNKNOWN
            self.touch_changed()
        if self.cursor >= 0:
            self.touch(self.cursor)

    def _forget(self, cell: int) -> None:
        x, y = cell % self.columns - self.left, cell // self.columns - self.top
        if 0 <= x < self.across and 0 <= y < self.down:
            self._drawn[y * self.across + x] = UNKNOWN

    def _draw_cursor(self, moved: bool) -> None:
        size, look, beat = self.size, self._cells[self.cursor], self._beat
        x = self.x + (self.cursor % self.columns - self.left) * size
        y = self.y + (self.cursor // self.columns - self.top) * size
        rhythm, display = self._rhythms[look], self._canvas.display
        if size == 1:
            on = rhythm != STEADY if moved else self._stutters[rhythm] >> beat & 1
            display.fill_rect(x, y, 1, 1, WHITE if on else BLACK)
        else:
            inverted = moved or _INVERTING >> beat & 1
            display.fill_rect(x, y, size, size, WHITE if inverted else BLACK)
            if rhythm >> beat & 1:
                display.stamp(x, y, self._shapes[look] or (), BLACK if inverted else WHITE)
        self._forget(self.cursor)

    def _draw_ring(self) -> None:
        super()._draw_ring()
        if self._ring_colour != BLACK:
            far, ink = self.size + 1, BLACK if self._rounded else WHITE
            for x in (self._ring_x, self._ring_x + far):
                self._canvas.stamp(x, self._ring_y, (1,), ink)
                self._canvas.stamp(x, self._ring_y + far, (1,), ink)
