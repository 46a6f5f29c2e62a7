"""The swap2 opening: one side lays three stones, and the other chooses a colour."""

import random
import time
from collections.abc import Callable

from dotcade.engines.openings import random_opening
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.rows import Rows
from firmware.model.record import HARD
from firmware.model.rng import Rng

_OFFERS_WEIGHED = 16


def prospects(board: Rows, deadline: float = float("inf")) -> int:
    """How the side to move stands, by `hard`'s search. 0 is even, and 200 a unit of log-odds."""
    opponent = GomokuOpponent(Rng(0))
    for _ in opponent.think(board, HARD):
        if time.monotonic() >= deadline:
            break
    return opponent.search.value


def offer(empty_board: Callable[[], Rows], chance: random.Random, deadline: float) -> list[int]:
    """The most even of some random openings, since the other side will take the better colour."""
    weighed: list[tuple[float, list[int]]] = []
    while len(weighed) < _OFFERS_WEIGHED:
        board = empty_board()
        cells = random_opening(chance, board.width, board.height)
        for cell in cells:
            board.play(cell)
        lean = abs(prospects(board, deadline))
        if time.monotonic() >= deadline:  # A search that was cut short tells nothing.
            return min(weighed)[1] if weighed else cells
        weighed.append((lean, cells))
    return min(weighed)[1]
