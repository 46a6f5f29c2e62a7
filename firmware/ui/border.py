"""The edge of a board on a small panel, which says what the window on it cannot show.

Along the bottom and the right, a thumb gives the window's place. Along the top and the left, marks
every few cells move as it scrolls. A side at which the board ends is brighter, or in one colour
the others are dotted. A beacon blinks on the side where something lies out of view.
"""

from __future__ import annotations

from firmware.ui.canvas import Canvas, Part
from firmware.ui.colours import BLACK, DIM, GREY, SECOND_DARK, SWELL, WHITE
from firmware.ui.rhythms import BEAT_MS, BEATS, FAST, SLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.ui.grid import Grid

_TICK = 4  # Cells from one mark to the next. A thumb stands still for no more than this.
_TOUR_BEATS = 2  # For each step.


def window_for(columns: int, size: int, gap: int, width: int, height: int) -> tuple[int, int]:
    """The cells that fit in a box with a border. A low one does without its top and bottom."""
    across = (width - 2 - gap) // (size + gap)
    low = across >= columns and height < 12
    return across, (height - 2 * (not low) - gap) // (size + gap)


class Border(Part):
    cursor_ink = BLACK  # Of a cursor that leaves its cell to the mark there.
    track = DIM  # Under the thumbs.
    edge = GREY  # Of a side at which a board that scrolls ends.
    last = -1  # The cell of the last move.
    alerts: Sequence[int] = ()  # Cells that the player should go and look at.
    beacon_ink = WHITE
    touring = False  # While set, the window goes round the board by itself.

    def __init__(self, canvas: Canvas, grid: Grid, x: int, y: int, width: int, height: int) -> None:
        """Puts the grid in the middle of the box."""
        self._canvas = canvas
        self._grid = grid
        self._low = height < grid.height + 2
        self.scrolls = grid.across < grid.columns or grid.down < grid.rows
        # With one colour, a mark that touched the border would melt into it.
        spare = min(width - grid.width, 4 if self._low else height - grid.height)
        self._margin = 1 + (canvas.mono and spare >= 4 and not grid.gap)
        grid.centre(x, y, width, height)
        self._colour = SWELL
        self._ms = self._step = 0
        self._state = -1

    def set(self, colour: int) -> None:
        """In one colour, the second player's shows as rounded corners."""
        if colour != self._colour:
            self._ms = 0  # The beacons begin with the turn, however long the last one took.
        self._colour = colour
        self.stale = True

    def draw(self, ms: int) -> None:
        grid = self._grid
        before = self._ms // BEAT_MS
        self._ms = (self._ms + ms) % (BEATS * BEAT_MS)
        beat = self._ms // BEAT_MS
        if self.touring and self.scrolls and beat != before and not beat % _TOUR_BEATS:
            self._tour()
        blinks = self.last >= 0 or bool(self.alerts)
        state = ((grid.top * grid.columns + grid.left) << 12 | grid.cursor + 1) << 5
        state = (state | self.cursor_ink) << 3 | beat * blinks
        if self.stale or state != self._state:
            self.stale, self._state = False, state
            self._draw_sides()
            self._draw_cursor()
            self._draw_beacons(beat)

    def _tour(self) -> None:
        """Right, down, left and up."""
        grid = self._grid
        across, down = grid.columns - grid.across, grid.rows - grid.down
        self._step = (self._step + 1) % (2 * (across + down))
        step = self._step % (across + down)
        left, top = min(step, across), max(step - across, 0)
        if step != self._step:
            left, top = across - left, down - top
        grid.scroll(left, top)

    def _put(self, upright: bool, far: bool, start: int, length: int, ink: int) -> None:
        """Fill a part of one side, counted from the grid's first LED."""
        grid, margin = self._grid, self._margin
        if upright:
            x = grid.x + grid.width + margin - 1 if far else grid.x - margin
            self._canvas.fill(x, grid.y + start, 1, length, ink)
        elif not self._low:
            y = grid.y + grid.height + margin - 1 if far else grid.y - margin
            self._canvas.fill(grid.x + start, y, length, 1, ink)

    def _axis(self, upright: bool) -> tuple[int, int, int, int]:
        """The first cell in view, those in view, all of them, and the length in LEDs."""
        grid = self._grid
        if upright:
            return grid.top, grid.down, grid.rows, grid.height
        return grid.left, grid.across, grid.columns, grid.width

    def _draw_sides(self) -> None:
        """In one colour the sides are lit, and what is on them is dark: a lone dot is a mark."""
        grid, mono, margin = self._grid, self._canvas.mono, self._margin
        for upright in (False, True):
            first, shown, total, length = self._axis(upright)
            reach = 0 if upright and self._low else margin - upright
            for far in (False, True):
                before, in_view, in_all, _ = self._axis(not upright)
                ends = before == (in_all - in_view) * far  # The board does, at this side.
                line = (self.edge if ends else self.track) if self.scrolls else self._colour
                self._put(upright, far, -reach, length + 2 * reach, WHITE if mono else line)
                dotted = mono and length > 8 and not ends  # A short side has no LEDs to spare.
                if dotted or (shown < total and not far):
                    step, dark = (2, grid.size) if dotted else (_TICK, 1)
                    for cell in range(-first % step, shown, step):
                        self._put(upright, far, cell * (grid.size + grid.gap), dark, BLACK)
            if shown < total:
                thumb = max(length * shown // total // (1 + mono), 1)
                room, steps = length - thumb, total - shown
                # At an end only when the window is, so that nothing seems to lie beyond it.
                at = (
                    room
                    if first == steps
                    else (first * (room - 1) + steps - 2) // max(steps - 1, 1)
                )
                self._put(upright, True, at, thumb, BLACK if mono else self._colour)
        corner = self._colour if not mono else BLACK if self._colour == SECOND_DARK else WHITE
        for far in (False, True):
            for start in (-margin, grid.width + margin - 1):
                self._put(False, far, start, 1, corner)

    def _draw_cursor(self) -> None:
        """A single LED among others is easily lost, so its row and column are marked."""
        grid, mono = self._grid, self._canvas.mono
        if grid.size == 1 and grid.cursor >= 0 and (mono or self.cursor_ink):
            for upright in (False, True):
                first, shown, total, _ = self._axis(upright)
                at = (
                    grid.cursor // grid.columns if upright else grid.cursor % grid.columns
                ) - first
                if 0 <= at < shown and not (mono and shown < total):
                    self._put(upright, False, at, 1, BLACK if mono else self.cursor_ink)

    def _draw_beacons(self, beat: int) -> None:
        """The last move's is slow, and the alerts' are fast."""
        mono, grid = self._canvas.mono, self._grid
        if self.last >= 0:
            ink = self.beacon_ink if SLOW >> beat & 1 else BLACK
            if not self._beacon(self.last, ink) and mono and grid.size == 1:
                # A single LED has no look left to say that it is the last.
                self._put(False, True, self.last % grid.columns - grid.left, 1, ink)
                self._put(True, True, self.last // grid.columns - grid.top, 1, ink)
        for cell in self.alerts:
            self._beacon(cell, WHITE if FAST >> beat & 1 else BLACK if mono else self.beacon_ink)

    def _beacon(self, cell: int, ink: int) -> bool:
        """Level with the cell, or in the corner that is towards it. False if it is in view."""
        grid, margin = self._grid, self._margin
        x, y = cell % grid.columns - grid.left, cell // grid.columns - grid.top
        beside, beyond = not 0 <= x < grid.across, not 0 <= y < grid.down
        pitch = grid.size + grid.gap
        if beyond and self._low:
            for far in (False, True):
                self._put(True, far, 0 if y < 0 else grid.height - 1, 1, ink)
        elif beyond and beside:
            start = -margin if x < 0 else grid.width + margin - grid.size
            self._put(False, y > 0, start, grid.size, ink)
        elif beyond or beside:
            along = (y if beside else x) * pitch + grid.gap
            self._put(beside, (x if beside else y) > 0, along, grid.size, ink)
        return beside or beyond
