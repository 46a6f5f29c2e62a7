"""Finds the other side's fours and open threes, for a panel that shows only a part of the board."""

from __future__ import annotations

from firmware.games.rows import DIRECTIONS
from firmware.ui.canvas import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.ui.border import Border
    from firmware.views.view import View

_BEHIND, _AHEAD = 2, 4  # Of a stone, the cells that a threat which begins with it can reach.
_FOURS = ("XXXX.", "XXX.X", "XX.XX", "X.XXX", ".XXXX")
_THREES = (".XXX..", "..XXX.", ".XX.X.", ".X.XX.")
_MOST = 4  # More beacons than this would point nowhere.
_STEPS_A_FRAME = 5  # Of up to 130 lines each.


class Threats(Part):
    """Draws nothing itself: once it is `stale`, it sets the border's alerts over a few frames."""

    def __init__(self, view: View, border: Border) -> None:
        self._view = view
        self._border = border
        self._steps: Iterator[None] | None = None

    def draw(self, ms: int) -> None:
        if self.stale:
            self.stale, self._steps = False, self._scan()
        if self._steps:
            try:
                for _ in range(_STEPS_A_FRAME):
                    next(self._steps)
            except StopIteration:
                self._steps = None

    def _scan(self) -> Iterator[None]:
        rules, border = self._view.rules, self._border
        stone = 2 - rules.turn
        fours: list[int] = []
        threes: list[int] = []
        for cell in range(0 if rules.result else len(rules.cells)):
            if rules.cells[cell] == stone:
                for dx, dy in DIRECTIONS:
                    line = self._line(cell, dx, dy)
                    for shapes, found in ((_FOURS, fours), (_THREES, threes)):
                        if line.count("X") > 2 and len(found) < _MOST and _begins(line, shapes):
                            found.append(cell + dy * rules.width + dx)
                yield None
            elif not cell % rules.width:
                yield None
        border.alerts, border.stale = fours or threes, True

    def _line(self, cell: int, dx: int, dy: int) -> str:
        """With X for this cell's side, and O for the other's and for the edge."""
        rules, line = self._view.rules, ""
        cells, width = rules.cells, rules.width
        for step in range(-_BEHIND, _AHEAD + 1):
            x, y = cell % width + step * dx, cell // width + step * dy
            found = cells[y * width + x] if 0 <= x < width and 0 <= y < rules.height else -1
            line += "X" if found == cells[cell] else "O" if found else "."
        return line


def _begins(line: str, shapes: tuple[str, ...]) -> bool:
    return any(line[_BEHIND - shape.find("X") :].startswith(shape) for shape in shapes)
