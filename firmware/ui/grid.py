"""A board of square cells with a cursor, which scrolls if it must and redraws what changed."""

from __future__ import annotations

from array import array

from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    # A colour; or a ground, an ink and one of firmware.ui.shapes.
    Look = int | tuple[int, int, Callable[[int], list[int]]]
    Sized = tuple[int, int, list[int] | None]

LARGEST_CELL = 15
_CELLS_A_FRAME = 110  # More wait for the next frame, so that a full board never stalls one.
_MOST_TOUCHED = 124  # The rest are found by comparing.
_CROSSED, _POINTED, UNKNOWN = 64, 128, 255  # Added to a look, in the record of what is drawn.
_HALF = [2, 1]


class Grid(Part):
    """Shows `cells`, each an index into `looks`. Whoever changes one calls `touch`.

    Cells are `size` LEDs across. With a `gap` of 1 the cursor is a ring round its cell; with
    none it fills the cell. `window` is the columns and rows in view, if not all.
    """

    crosshair: int | None = None  # A colour for the cursor's row and column.
    centred = False  # Whether scrolling keeps the cursor in the very middle.
    edge = BLACK  # For the outer gaps of a window with no border, where the board ends.
    _halved = False

    def __init__(
        self,
        canvas: Canvas,
        cells: bytearray,
        columns: int,
        looks: Sequence[Look],
        size: int,
        gap: int = 0,
        window: tuple[int, int] | None = None,
    ) -> None:
        self.columns = columns
        self.rows = len(cells) // columns
        across, down = window or (columns, self.rows)
        self.across, self.down = min(across, columns), min(down, self.rows)
        self.size = size
        self.width = self.across * (size + gap) + gap
        self.height = self.down * (size + gap) + gap
        self.x = self.y = 0
        self.left = self.top = 0  # The first column and row in view.
        self._canvas = canvas
        self._cells = cells
        self.gap = gap
        self._unsized = looks
        self._looks: list[Sized] = []  # Made at the first drawing, where a board's stack has room.
        self._drawn = bytearray(self.across * self.down)
        # Made once: a list would need a large block each time that it grew again.
        self._queue = array("H", range(max(_MOST_TOUCHED, self.across) + 2))
        self._touched = 0  # How many cells wait in it.
        self._unscanned = self._scanned = 0  # The rows yet to be compared, and the last that was.
        self.cursor = -1
        self._colour: int | None = None
        self._ring_x = self._ring_y = 0
        self._ring_colour = BLACK

    def centre(self, x: int, y: int, width: int, height: int) -> Grid:
        """Place the grid in the middle of a box, which must hold it."""
        self.x = x + (width - self.width) // 2
        self.y = y + (height - self.height) // 2
        return self

    def cell_at(self, x: int, y: int) -> int | None:
        pitch = self.size + self.gap
        column, row = (x - self.x - self.gap) // pitch, (y - self.y - self.gap) // pitch
        if 0 <= column < self.across and 0 <= row < self.down:
            return (self.top + row) * self.columns + self.left + column
        return None

    def touch(self, cell: int) -> None:
        if self.stale:
            return
        if self._touched < _CELLS_A_FRAME:
            self._add(cell)
        else:
            self.touch_changed()

    def touch_changed(self) -> None:
        """Touch every cell in view that is not drawn as it now is."""
        self._unscanned = self.down

    def point(self, cell: int, colour: int | None, marked: bool = False) -> None:
        """Move the cursor and keep it in view; -1 removes it. No colour lets the cell show.

        Of a `marked` cell of two LEDs, the cursor takes only half.
        """
        old, self.cursor = self.cursor, cell
        self._halved = marked and self.size == 2
        if cell == old and colour == self._colour:
            return
        self._colour = colour
        columns = self.columns
        scrolled = cell >= 0 and self.show(cell)
        if cell == old and cell >= 0:  # A blink, which allocates nothing.
            self.touch(cell)
            return
        whole = scrolled or old < 0 or cell < 0
        for end in (old, cell):
            if end < 0 or self.stale:
                continue
            self.touch(end)
            if self.crosshair is not None:
                if whole or old % columns != cell % columns:
                    self._touch_line(range(end % columns, len(self._cells), columns))
                if whole or old // columns != cell // columns:
                    self._touch_line(range(end - end % columns, end - end % columns + columns))

    def _touch_line(self, line: range) -> None:
        queue, count = self._queue, self._touched
        if count + len(line) > max(_MOST_TOUCHED, self.across):
            self.touch_changed()
            return
        for cell in line:
            queue[count] = cell
            count += 1
        self._touched = count

    def draw(self, ms: int) -> None:
        if self.stale:
            if not self._looks:
                self._looks = [_sized(look, self.size) for look in self._unsized]
                self._unsized = ()
            self._draw_ground()
        if self._unscanned:
            self._scan()
        if self._touched:
            self._draw_cells()
            if self.gap:
                self._draw_ring()

    def _scan(self) -> None:
        """Touch the changed cells of as many rows as a frame can draw. The rest wait their turn."""
        cells, drawn, across = self._cells, self._drawn, self.across
        crossed = self.cursor if self.crosshair is not None else -1
        while self._unscanned and (self._touched + across <= _MOST_TOUCHED or not self._touched):
            self._unscanned -= 1
            row = self._scanned = (self._scanned + 1) % self.down
            first = (self.top + row) * self.columns + self.left
            shift = row * across - first
            if crossed >= 0 and crossed // self.columns == self.top + row:
                self._touch_line(range(first, first + across))
                continue
            if crossed >= 0:
                self._add(first - self.left + crossed % self.columns)
            # Comparing a row at once skips the empty ones, which are most.
            if cells[first : first + across] != drawn[first + shift : first + shift + across]:
                for cell in range(first, first + across):
                    if cells[cell] != drawn[cell + shift]:
                        self._add(cell)
        if self.cursor >= 0:
            self._add(self.cursor)

    def _add(self, cell: int) -> None:
        self._queue[self._touched] = cell
        self._touched += 1

    def show(self, cell: int) -> bool:
        """Bring a cell into view. True if that took scrolling."""
        columns = self.columns
        return self.scroll(
            self._scrolled(self.left, cell % columns, self.across, columns),
            self._scrolled(self.top, cell // columns, self.down, self.rows),
        )

    def _scrolled(self, first: int, at: int, shown: int, total: int) -> int:
        """The least scrolling that leaves a few cells in view on both sides of `at`."""
        margin = shown // 3
        if self.centred:
            margin = (shown - 1) // 2
        elif self._canvas.by_pointer and self._looks and 0 <= at - first < shown:
            return first  # A board that has been seen must not move under the pointer.
        first = min(max(first, at + margin + 1 - shown), at - margin)
        return min(max(first, 0), total - shown)

    def scroll(self, left: int, top: int) -> bool:
        if left == self.left and top == self.top:
            return False
        self.left, self.top = left, top
        self._touched = 0
        self.touch_changed()
        return True

    def _draw_ground(self) -> None:
        """Draw every cell as look 0 in a few calls, and touch those that are something else."""
        self.stale = False
        fill = self._canvas.display.fill_rect
        ground, _, shape = self._looks[0]
        fill(self.x, self.y, self.width, self.height, ground)
        if self.gap:
            for x in range(self.x, self.x + self.width, self.size + 1):
                fill(x, self.y, 1, self.height, BLACK)
            for y in range(self.y, self.y + self.height, self.size + 1):
                fill(self.x, y, self.width, 1, BLACK)
        self._canvas.changed = True
        drawn, row = self._drawn, bytes((UNKNOWN if shape else 0,)) * self.across
        for start in range(0, len(drawn), len(row)):  # A worn heap may have no hole for it all.
            drawn[start : start + len(row)] = row
        self._ring_colour = BLACK
        self._touched = 0
        self.touch_changed()

    def _draw_cells(self) -> None:
        # Everything is local and inline: on a Pico this loop is most of a frame's time.
        display, looks = self._canvas.display, self._looks
        cells, drawn = self._cells, self._drawn
        across, down = self.across, self.down
        left, top = self.left, self.top
        columns, size = self.columns, self.size
        pitch = size + self.gap
        x0, y0 = self.x + self.gap, self.y + self.gap
        filled = -1 if self.gap or self._colour is None else self.cursor
        cross_x = cross_y = -1
        if self.crosshair is not None and self.cursor >= 0:
            cross_x, cross_y = self.cursor % columns - left, self.cursor // columns - top
        queue, at = self._queue, self._touched
        self._touched = max(at - _CELLS_A_FRAME, 0)
        while at > self._touched:
            at -= 1
            cell = queue[at]
            x, y = cell % columns - left, cell // columns - top
            if not (0 <= x < across and 0 <= y < down):
                continue
            look = cells[cell]
            ground, ink, shape = looks[look]
            if cell == filled:
                look += _POINTED
                if self._halved:
                    ink, shape = self._colour or BLACK, _HALF
                else:
                    ground, ink = self._colour or BLACK, BLACK
                    shape = shape if size > 2 else None
            elif not look and (x == cross_x or y == cross_y):
                look, ground = _CROSSED, self.crosshair or BLACK
            if look != drawn[y * across + x] or cell == filled:
                drawn[y * across + x] = look
                display.fill_rect(x0 + x * pitch, y0 + y * pitch, size, size, ground)
                if shape:
                    display.stamp(x0 + x * pitch, y0 + y * pitch, shape, ink)
        self._canvas.changed = True

    def _draw_ring(self) -> None:
        canvas, pitch, edge = self._canvas, self.size + 1, self.edge
        x = self.x + (self.cursor % self.columns - self.left) * pitch
        y = self.y + (self.cursor // self.columns - self.top) * pitch
        colour = (self.cursor >= 0 and self._colour) or BLACK
        if self._ring_colour:
            canvas.outline(self._ring_x, self._ring_y, pitch + 1, pitch + 1, BLACK)
        if edge:  # The ring may have lain on one.
            for far in (0, 1):
                ends = self.left == (self.columns - self.across) * far
                canvas.fill(self.x + self.across * pitch * far, self.y, 1, self.height, edge * ends)
                ends = self.top == (self.rows - self.down) * far
                canvas.fill(self.x, self.y + self.down * pitch * far, self.width, 1, edge * ends)
        if colour:
            canvas.outline(x, y, pitch + 1, pitch + 1, colour)
        self._ring_x, self._ring_y = x, y
        self._ring_colour = colour


def _sized(look: Look, size: int) -> Sized:
    if isinstance(look, int):
        return look, look, None
    ground, ink, shape = look
    columns = shape(size)
    solid = columns == [(1 << size) - 1] * size
    return (ink, ink, None) if solid else (ground, ink, columns)
