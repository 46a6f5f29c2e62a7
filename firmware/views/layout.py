"""Fits a board to the panel. It runs once, as a view is made."""

from __future__ import annotations

from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.ui.font import HEIGHT, PITCH
from firmware.ui.grid import LARGEST_CELL, Grid
from firmware.ui.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from firmware.ui.border import Border
    from firmware.ui.canvas import Canvas, Part
    from firmware.ui.grid import Look
    from firmware.ui.mono_grid import Sign

    class Board(Protocol):
        """What is needed of a BoardView."""

        canvas: Canvas
        columns: int
        rows: int
        cells: bytearray
        cursor: tuple[int, int] | None
        grids: list[Grid]
        label: Label
        parts: list[Part]
        side_parts: list[Part]
        _border: Border | None


_LEAST_BESIDE = 5  # Columns that are worth having beside a board.


class Layout:
    """A game's own may override `annotate` and `signs`."""

    def __init__(self, view: Board) -> None:
        self.view = view
        self.canvas = view.canvas
        self.wide = view.canvas.wide  # Whether the status has a half of the panel to itself.

    def arrange(self, looks: Sequence[Look]) -> None:
        """A tall panel keeps a row for the status."""
        canvas = self.canvas
        tall = canvas.height >= min(48, canvas.width + PITCH) and not canvas.wide
        self.fit(looks, canvas.side, canvas.height - PITCH * tall)

    def fit(self, looks: Sequence[Look], width: int, height: int) -> None:
        """The largest cells that this box holds, and where even one LED is too large, a window."""
        view = self.view
        columns, rows = view.columns, view.rows
        size, gap = self.cell_in(width, height)
        if size > 1 or (size and (width < columns + 2 or height < rows + 2)):
            grid = self.add_grid(looks, min(size, LARGEST_CELL), gap)
            view.parts.append(grid.centre(0, 0, self.share(grid.width, width, height), height))
            return
        border = self.surround(looks, 1, 0, width, height)
        if border.scrolls and not view.cursor:
            follower = load("firmware.ui.follower").Follower
            view.parts.insert(0, follower(view.grids[-1], view.cells, len(looks), border))

    def cell_in(self, width: int, height: int) -> tuple[int, int]:
        """Its size, and the gap between two."""
        columns, rows = self.view.columns, self.view.rows
        size = min((width - 1) // columns, (height - 1) // rows) - 1
        return (size, 1) if size > 1 else (min(width // columns, height // rows), 0)

    def surround(
        self, looks: Sequence[Look], size: int, gap: int, width: int, height: int
    ) -> Border:
        """As many of these cells as the box holds within a border."""
        view, canvas = self.view, self.canvas
        borders = load("firmware.ui.border")
        window = borders.window_for(view.columns, size, gap, width, height)
        grid = self.add_grid(looks, size, gap, window)
        width = self.share(grid.width + 2 + 2 * (canvas.mono and grid.rows > 6), width, height)
        border = view._border = borders.Border(canvas, grid, 0, 0, width, height)
        view.parts += [grid, border]
        return border

    def share(self, needed: int, width: int, height: int) -> int:
        """Leave the board a box of up to this size, and annotate the rest. Gives its width."""
        canvas, view = self.canvas, self.view
        if self.wide:
            self.annotate(view.side_parts, width + 1, 0, canvas.width - width - 1, height)
        elif height < canvas.height:
            self.annotate(view.parts, 0, height, width, canvas.height - height)
        elif width - needed > _LEAST_BESIDE:
            self.annotate(view.parts, needed + 1, 0, width - needed - 1, height)
            return needed
        return width

    def annotate(self, parts: list[Part], x: int, y: int, width: int, height: int) -> None:
        """Fill the box that the board has left."""
        if width > 2 * _LEAST_BESIDE:
            self.view.label = Label(self.canvas, x, y + (height - HEIGHT) // 2, width)
            parts.append(self.view.label)

    def add_grid(
        self, looks: Sequence[Look], size: int, gap: int = 0, window: tuple[int, int] | None = None
    ) -> Grid:
        self.view.grids.append(self.grid_of(self.view.cells, looks, size, gap, window))
        return self.view.grids[-1]

    def grid_of(
        self,
        cells: bytearray,
        looks: Sequence[Look],
        size: int,
        gap: int = 0,
        window: tuple[int, int] | None = None,
    ) -> Grid:
        canvas, columns = self.canvas, self.view.columns
        if not canvas.mono:
            return Grid(canvas, cells, columns, looks, size, gap, window)

        def signs() -> Sequence[Sign]:
            return self.signs(looks, size, gap)

        kind = load("firmware.ui.mono_grid").MonoGrid
        return kind(canvas, cells, columns, signs, size, gap, window)

    def signs(self, looks: Sequence[Look], size: int, gap: int) -> Sequence[Sign]:
        """What stands for each look in one colour."""
        return load("firmware.ui.signs", GAME).signs_for(looks, size, gap)
