"""Keeps the cursor to the cells that may be played, for a view that is `legal_only`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def hop(view: Any, step: tuple[int, int]) -> None:
    """To the nearest legal cell that way, or with no step, anywhere.

    Left and right prefer their own row, and up and down the next, so every cell is in reach.
    """
    best: tuple[int, int, int] | None = None
    for cell in _stops(view):
        dx, dy = cell % view.columns - view.cursor[0], cell // view.columns - view.cursor[1]
        ahead = dx * step[0] + dy * step[1]
        if view.wraps:
            ahead %= view.columns if step[0] else view.rows
        if ahead > 0 or step == (0, 0):
            if step[0]:
                rank = int(dy != 0), ahead + abs(dy), cell
            else:
                rank = ahead if step[1] else abs(dx) + abs(dy), abs(dx), cell
            best = min(best or rank, rank)
    if best and best[2] != view.pointed():
        view.point(best[2])


def _stops(view: Any) -> Iterable[int]:
    rules, cells = view.rules, range(len(view.cells))
    if view._picker:
        return view._picker.stops()  # type: ignore[no-any-return]
    if hasattr(rules, "_lists_moves") and rules._lists_moves():
        return [move for move in rules.moves() if move in cells]
    return filter(rules.legal, cells)
