"""One game of the gomoku opponent against itself, as a line of JSON for gomoku_fit.

moves:     The cells, in order.
searches:  For each move, the best cell and its value, or null where there was no search.
last:      What the side to move scores at the end: 0, or 0.5 for a draw.

It needs only the firmware, so that PyPy can run it: gomoku_self_play WEIGHTS FIRST_SEED END_SEED
"""

from __future__ import annotations

import json
import random
import sys
from unittest.mock import patch

from firmware.games.gomoku.chart import POINT_MASK
from firmware.games.gomoku.judge import read_weights
from firmware.games.gomoku.opponent import LEVELS, GomokuOpponent
from firmware.games.gomoku.rules import SIZE, Gomoku
from firmware.model.rng import Rng
from firmware.model.rules import FIRST, SECOND

# A level of its own, so that a change to the console's does not change the weights.
_TEACHER = {"teacher": (200_000, 800_000, 100)}
# The share of searches after which another good move is played, so that mistakes are seen too.
STRAYING = 0.15
_STRAY_MOVES = 8
_LONGEST = 100  # A longer game is called a draw, since a crowded board teaches little.


def opening(chance: random.Random) -> list[int]:
    """Two to six stones within a square of seven, which may touch an edge."""
    left, top = chance.randint(0, SIZE - 7), chance.randint(0, SIZE - 7)
    cells = [(top + y) * SIZE + left + x for y in range(7) for x in range(7)]
    return chance.sample(cells, chance.randint(2, 6))


@patch.dict(LEVELS, _TEACHER)
def self_play(seed: int) -> str:
    chance, game, opponent = random.Random(seed), Gomoku(), GomokuOpponent(Rng(seed))
    searches: list[list[int] | None] = []
    for cell in opening(chance):
        game.play(cell)
        searches.append(None)
    while not game.result and len(searches) < _LONGEST:
        sum(opponent.think(game, "teacher"))
        move, root = opponent.move, opponent.search.nodes[0]
        searches.append([move, opponent.search.value] if root.count > 1 else None)
        if root.count > 1 and chance.random() < STRAYING:
            move = (root.moves[chance.randrange(min(root.count, _STRAY_MOVES))] & POINT_MASK) // 2
        game.play(move)
    last = 0 if game.result in (FIRST, SECOND) else 0.5
    return json.dumps({"moves": list(game.moves), "searches": searches, "last": last})


if __name__ == "__main__":
    read_weights(sys.argv[1])
    for number in range(int(sys.argv[2]), int(sys.argv[3])):
        print(self_play(number))
