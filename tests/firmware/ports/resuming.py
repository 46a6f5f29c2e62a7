"""Plays added games on any Python, and resumes each from its moves, a snapshot, and both.

The argument is a folder with the games. It prints the check of each position that it stored.
"""

import sys

from firmware.memory.lifetimes import GAME
from firmware.memory.modules import end, load
from firmware.model.match import Match
from firmware.model.options import new_record
from firmware.model.rng import Rng
from firmware.saves.packer import Packer
from firmware.saves.records import unpack
from firmware.saves.snapshot.comparing import is_as_left

sys.path.append(sys.argv[-1])
for name, moves in (("invaders", 130), ("words", 2), ("walker", 12)):
    game = load(f"dotcade_games.{name}.game", GAME).GAME
    match = Match(game, new_record(game, name, {}, Rng(1)))
    for snapshot in (False, True, False):
        for move in range(moves):
            match.play(move % 5)
        match.overlong = snapshot
        match.fold()
        again = Match(game, unpack(Packer().packed(match.record)))
        list(again.seek(len(again.record.moves)))
        print(name, again.record.skipped, again.record.check, is_as_left(again))
    end(GAME)
