"""Legal games of random moves, and the bytes in which saves hold them."""

import random

from dotcade.files.games import RULES, cell_names
from firmware.games.battleship.fleet import random_fleet
from firmware.memory.pieces import Bytes
from firmware.model.record import SOLO, Record
from firmware.model.rng import Rng
from firmware.saves.log import entry_parts


def random_game(game, mode="friend", seed=0, moves=400, setup=b"", **options):
    """Played to its end, unless `moves` comes first."""
    if game == "battleship" and not setup:
        rng = Rng(seed)
        setup = b"".join(random_fleet(rng) for _ in range(1 if mode == SOLO else 2))
    record = Record(game, mode, setup=setup, **options)
    position = RULES[game](setup)
    cells = range(len(cell_names(position)))
    chance = random.Random(seed)
    while position.result is None and len(record.moves) < moves:
        move = chance.choice(cells)
        if position.legal(move):
            position.play(move)
            record.moves.append(move)
    return record


def full_gomoku_board():
    """The longest game: 400 moves and no five."""
    sides = [[c for c in range(400) if (c % 20 // 2 + c // 20) % 2 == side] for side in (0, 1)]
    return Record("gomoku", moves=[cell for pair in zip(*sides, strict=True) for cell in pair])


def entry(key, value, old=b"", named_last=False):
    """An entry of the saves, in one block."""
    pieces = None if value is None else Bytes(value)
    return b"".join(entry_parts(key, pieces, Bytes(old), named_last))
