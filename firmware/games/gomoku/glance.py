"""How `easy` plays gomoku."""

from __future__ import annotations

from firmware.games.gomoku.chart import PAUSE
from firmware.games.gomoku.tables import POINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.gomoku.chart import Chart
    from firmware.model.rng import Rng

# The direction that goes unchecked on a turn: most often a diagonal, and sometimes none.
_OVERLOOKED = (0, 1, 2, 2, 3, 3, -1, -1)


def glance(chart: Chart, side: int, rng: Rng) -> Generator[int, None, int]:
    """The point of a beginner, who sees one line at a time; or -1 if no line is worth a stone."""
    best, chosen = 0, -1
    overlooked = _OVERLOOKED[rng.below(len(_OVERLOOKED))]
    for point in range(side, POINTS, 2):
        if chart.codes[point] or chart.codes[point ^ 1]:
            chart.look(point)
            own = max(chart.shapes)
            chart.look(point ^ 1)
            if overlooked >= 0:
                chart.shapes[overlooked] = 0
            score = (3 * own + 2 * max(chart.shapes)) * 8 + 1 + rng.below(8)
            if score > best:
                best, chosen = score, point
            chart.work += 25
        chart.work += 4
        if chart.work > PAUSE:
            yield chart.spent()
    return chosen
