"""Prints the moves and slices of seeded games. Runs on CPython and on MicroPython."""

import gc
import sys

from firmware.games.battleship.fleet import random_fleet
from firmware.games.battleship.opponent import BattleshipOpponent
from firmware.games.battleship.rules import Battleship
from firmware.games.four.opponent import FourOpponent
from firmware.games.four.rules import Four
from firmware.model.rng import Rng


def play(game, opponent, levels):
    while not game.result:
        lines = sum(opponent.think(game.visible(), levels[game.turn]))
        print(opponent.move, lines)
        game.play(opponent.move)


def allocation(opponent, position):
    """Of a long think, once a first one has made the tables."""
    sum(opponent.think(position, "hard"))
    gc.collect()
    gc.disable()
    before = gc.mem_alloc()
    lines = sum(opponent.think(position, "hard"))
    print(lines, gc.mem_alloc() - before)


if sys.argv[1] == "moves":
    for seed, levels in enumerate([("hard", "normal"), ("easy", "hard"), ("normal", "max")] * 2):
        play(Four(), FourOpponent(Rng(seed)), levels)
    for level in ("easy", "normal", "hard"):
        play(Battleship(random_fleet(Rng(1))), BattleshipOpponent(Rng(2)), [level])
else:
    four = Four()
    for cell in (12, 6, 7, 17):
        four.play(cell)
    allocation(FourOpponent(Rng(0)), four)
    allocation(BattleshipOpponent(Rng(0)), bytes(100))
