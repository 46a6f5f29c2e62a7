"""Plays the gomoku opponent against itself: python -m dotcade.engines.gomoku_games FILE

Each game is a line of JSON, for gomoku_fit:

moves:     The cells, in order.
searches:  For each move, the best cell and its value, or null where there was no search.
last:      What the side to move scores at the end: 0, or 0.5 for a draw.
"""

import json
import random
from multiprocessing import Pool
from typing import TextIO

import click

from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.rules import SIZE, Gomoku
from firmware.record import HARD
from firmware.rng import Rng
from firmware.rules import DRAW

# The share of searches after which another listed move is played, so that mistakes are seen too.
STRAYING = 0.08


def opening(chance: random.Random) -> list[int]:
    """Two to six stones within a square of seven, which may touch an edge."""
    left, top = chance.randint(0, SIZE - 7), chance.randint(0, SIZE - 7)
    cells = [(top + y) * SIZE + left + x for y in range(7) for x in range(7)]
    return chance.sample(cells, chance.randint(2, 6))


def self_play(seed: int) -> str:
    chance, game, opponent = random.Random(seed), Gomoku(), GomokuOpponent(Rng(seed))
    searches: list[list[int] | None] = []
    for cell in opening(chance):
        game.play(cell)
        searches.append(None)
    while not game.result:
        sum(opponent.think(game, HARD))
        move, root = opponent.move, opponent.search.nodes[0]
        searches.append([move, opponent.search.value] if root.count > 1 else None)
        if root.count > 1 and chance.random() < STRAYING:
            move = chance.choice(root.moves[: root.count]) % 1024 // 2
        game.play(move)
    last = 0.5 if game.result == DRAW else 0
    return json.dumps({"moves": list(game.moves), "searches": searches, "last": last})


@click.command()
@click.argument("file", type=click.File("a"))
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", default=0, help="Of the first game; each further game takes the next.")
@click.option("--jobs", type=click.IntRange(1), help="Games at once.  [default: all cores]")
def main(file: TextIO, games: int, seed: int, jobs: int | None) -> None:
    """Append games of self-play to FILE."""
    with Pool(jobs) as pool:
        played = pool.imap(self_play, range(seed, seed + games))
        with click.progressbar(played, games) as lines:
            for line in lines:
                print(line, file=file, flush=True)


if __name__ == "__main__":
    main()
