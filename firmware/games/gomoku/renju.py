"""The moves that renju forbids to the first player. No other rule loads this."""

from __future__ import annotations

from firmware.games.gomoku.exact import (
    CENTRE,
    REACH,
    five_gaps,
    fours_in,
    run_length,
    straight_gaps,
)
from firmware.games.rows import DIRECTIONS, EMPTY, X

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from firmware.games.rows import Rows

OVERLINE, TWO_FOURS, TWO_THREES = "overline", "two_fours", "two_threes"  # Keys of words.
_FIVE = "five"


def foul(board: Rows, cell: int) -> str | None:
    """Why the first player may not take this empty cell, if that is so.

    Whether a three is real depends on whether another move is forbidden, and so on to any depth.
    A board's stack is too shallow to recurse, so the open questions wait on a list.
    """
    supposed = [cell]  # The stone that each open question is about.
    questions, verdict = [_verdict(board, supposed)], None
    while questions:
        step = questions[-1].send(verdict)
        if isinstance(step, int):
            supposed.append(step)
            questions.append(_verdict(board, supposed))
            verdict = None
        else:
            supposed.pop()
            questions.pop()
            verdict = step
    return None if verdict == _FIVE else verdict


def stuck(board: Rows) -> bool:
    """Whether every empty cell is forbidden."""
    for cell in range(len(board.cells)):
        if not board.cells[cell] and not foul(board, cell):
            return False
    return True


def _verdict(board: Rows, supposed: list[int]) -> Generator[int | str | None, str | None, None]:
    """Yields each cell whose verdict it needs, and last its own: a foul, _FIVE or None."""
    cell = supposed[-1]
    overline = fours = 0
    threes = []  # Each as its step between cells, and the cells that would make it a straight four.
    for dx, dy in DIRECTIONS:
        own, empty = _line(board, supposed, dx, dy)
        if not own - CENTRE & own - CENTRE - 1:  # Two stones make nothing.
            continue
        length = run_length(own)
        if length == 5:
            yield _FIVE
        overline |= length > 5
        gaps = five_gaps(own, empty)
        fours += fours_in(gaps)
        gaps = 0 if gaps else straight_gaps(own, empty)
        if gaps:
            threes.append((dy * board.width + dx, gaps))
    if overline or fours > 1:
        yield OVERLINE if overline else TWO_FOURS
    real = 0
    while real < 2 <= real + len(threes):
        step, gaps = threes.pop()
        for at in range(1, 2 * REACH):
            # A three is real if a move that is allowed, and is no five, makes it a straight four.
            if gaps >> at & 1 and not (yield cell + (at - REACH) * step):
                real += 1
                break
    yield TWO_THREES if real > 1 else None


def _line(board: Rows, supposed: list[int], dx: int, dy: int) -> tuple[int, int]:
    cells, width = board.cells, board.width
    centre, step = supposed[-1], dy * width + dx
    x = centre % width
    masks = [0, 0, 0]  # By what a cell holds.
    for at in range(-REACH, REACH + 1):
        if 0 <= (cell := centre + at * step) < len(cells) and 0 <= x + at * dx < width:
            masks[X if cell in supposed else cells[cell]] |= 1 << REACH + at
    return masks[X], masks[EMPTY]
