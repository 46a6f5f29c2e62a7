"""A ready-made view for a game on a grid, whose moves are its cells."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.model.record import COMPUTER, LINK, SOLO
from firmware.ui import colours
from firmware.ui.label import Label
from firmware.views.view import View
from hal.buttons import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from firmware.ui.border import Border
    from firmware.ui.grid import Grid, Look

STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0))  # For UP, DOWN, LEFT and RIGHT.


class BoardView(View):
    """Set `columns`, `rows` and `looks`, and write `look`. It fits itself to any panel."""

    columns = rows = 5
    looks: Sequence[Look] = (colours.CELL, colours.FIRST, colours.SECOND)
    symbols = ".XO"  # How `board` writes each look.
    cursor: tuple[int, int] | None = (0, 0)  # None for a game without one.
    wraps = False
    _border: Border | None = None  # Round a board that has little room.

    def look(self, cell: int) -> int:
        """The index in `looks` for cell `y * columns + x`."""
        raise NotImplementedError("the view needs look(cell)")

    def status(self) -> str:
        """The line of text beside the board, on panels with room for one."""
        match, say = self.match, self.canvas.say
        if match.record.mode == SOLO:
            score = self.rules.score()
            return "" if score is None else str(match.game.shown_score(score))
        if self.rules.result:
            return ""
        if match.record.mode == COMPUTER:
            return say("its_turn" if match.computer_to_move() else "your_turn")
        if match.record.mode == LINK:
            return say("your_turn" if self.rules.turn == match.record.side else "their_turn")
        return say("turn", self.player_name(self.rules.turn))

    def lay_out(self) -> None:
        self.cells = bytearray(self.columns * self.rows)
        self.grids: list[Grid] = []
        self.label = Label(self.canvas, 0, 0, 0)  # Shown only if `arrange` replaces it.
        self.arrange()
        self._label = self.label  # A maker may take the other name for something else.

    def arrange(self) -> None:
        """Add the largest grid that fits, and a status line if there is room."""
        load("firmware.views.layout").Layout(self).arrange(self.looks)

    def set(self, cell: int, look: int) -> None:
        self.cells[cell] = look
        for grid in self.grids:
            grid.touch(cell)

    def refresh(self) -> None:
        cells, look = self.cells, self.look
        for cell in range(len(cells)):
            if cells[cell] != look(cell):
                self.set(cell, look(cell))
        self.describe()

    def describe(self) -> None:
        solo = self.match.record.mode == SOLO
        ink = colours.WHITE if solo or self.caption else colours.FIRST + self.rules.turn
        self._label.set(self.caption or self.status(), ink)
        border = self._border
        if border and not solo:
            last, movers = self.match.last_move(), self.match.movers
            border.set(colours.GREY if self.rules.result else colours.FIRST_DARK + self.rules.turn)
            border.last = (
                last if self.cursor and last is not None and last < len(self.cells) else -1
            )
            border.beacon_ink = colours.FIRST + (movers[-1] if movers else 0)

    def pointed(self) -> int:
        """The cursor's cell, or -1."""
        return self.cursor[1] * self.columns + self.cursor[0] if self.cursor else -1

    def point(self, cell: int) -> None:
        if self.cursor:
            self.cursor = cell % self.columns, cell // self.columns
            self.relight()

    def cursor_colour(self) -> int:
        return colours.WHITE if self.lit else colours.GREY

    def blink(self) -> None:
        cell, colour, border = self.pointed(), self.cursor_colour(), self._border
        marked = cell >= 0 and self.marked(cell)
        record = self.match.record
        if record.mode == LINK and self.rules.turn != record.side and not self.canvas.mono:
            colour = colours.GREY  # It may be moved, but not played.
        if border:
            border.cursor_ink = colour if marked else colours.BLACK
        for grid in self.grids:
            if self.rules.result:
                grid.centred = True  # On the last move, so that a whole winning line shows.
                grid.point(cell, None)
                grid.point(-1, None)
            elif grid.gap or not marked:
                grid.point(cell, colour)
            elif grid.size == 1 and (border or grid.crosshair):
                # These show where the cursor is, so the mark keeps its colour, and winks.
                grid.point(cell, None if self.lit else colours.BLACK)
            else:
                grid.point(cell, colour if self.lit else None, True)

    def marked(self, cell: int) -> bool:
        return self.cells[cell] != 0

    def press(self, button: int) -> int | None:
        if not self.cursor:
            return None
        if button == A:
            return self.pointed()
        x, y = self.cursor[0] + STEPS[button][0], self.cursor[1] + STEPS[button][1]
        if self.wraps or (0 <= x < self.columns and 0 <= y < self.rows):
            self.point(y % self.rows * self.columns + x % self.columns)
        return None

    def click(self, x: int, y: int) -> int | None:
        return load("firmware.views.pointer").click(self, x, y)

    def played(self, move: int) -> None:
        if not self.match.game.tick_ms:
            self.sound.play("answer" if self.match.movers[-1] else "place")
        self.refresh()
        self.relight()

    def aim(self, move: int) -> None:
        self.animate(self._hover(move))

    def suggest(self, move: int) -> None:
        if move < len(self.cells):
            self.point(move)

    def board(self) -> list[str] | None:
        symbols, columns = self.symbols, self.columns
        rows = []
        for start in range(0, len(self.cells), columns):
            looks = map(self.look, range(start, start + columns))
            rows.append("".join([symbols[look] if look < len(symbols) else "?" for look in looks]))
        return rows

    def _hover(self, move: int) -> Iterator[int]:
        self.suggest(move)
        yield 300
