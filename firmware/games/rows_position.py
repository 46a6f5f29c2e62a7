"""Sets up a game of rows in a given position. A match from the empty board does without this."""

from __future__ import annotations

from firmware.games.rows import O, Rows
from firmware.memory.pieces import Numbers
from firmware.model.rules import DRAW, RESULTS


def arrange(rows: Rows, cells: bytes | bytearray, turn: int) -> None:
    """Start from a position whose move order is unknown. Lines for both sides are a draw."""
    if len(cells) != len(rows.cells) or max(cells) > O or turn not in (0, 1):
        raise ValueError("not a position of this game")
    rows.cells[:] = cells
    rows.turn = turn
    rows.free = sum(1 for stone in cells if not stone)
    rows.moves = Numbers()
    rows.line = [cell for cell in range(len(cells)) if cells[cell] and rows._lines(cell)]
    winners = {cells[cell] for cell in rows.line}
    if len(winners) == 1:
        rows.result = RESULTS[winners.pop() - 1]
    else:
        rows.result = DRAW if winners or rows._stuck() else None


def place(rows: Rows, setup: bytes) -> None:
    """After the size come the side to move, and `x, 2 * y + side` for each stone."""
    cells = bytearray(len(rows.cells))
    for at in range(4, len(setup), 2):
        x, y = setup[at - 1], setup[at] >> 1
        if x >= rows.width or y >= rows.height or cells[y * rows.width + x]:
            raise ValueError("a stone is off the board, or on another")
        cells[y * rows.width + x] = 1 + (setup[at] & 1)
    arrange(rows, cells, setup[2] if len(setup) & 1 else -1)
