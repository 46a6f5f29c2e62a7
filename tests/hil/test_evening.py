"""The long evening: no MemoryError, and the simulator's frames, on a heap that is never rested."""

import warnings

from benchmarks.evening import GAMES, Evening, borrowed_saves
from firmware.saves import log
from firmware.saves.parser import parse
from firmware.saves.store import CAPACITY


def test_a_long_evening_and_then_a_backup_and_a_restore(board):
    evening = Evening(board)
    if len(evening.added) < len(GAMES):
        warnings.warn(
            "for the whole evening, flash with --add for each of benchmarks/games/*", stacklevel=1
        )
    with borrowed_saves(board, board.saves()):
        evening.play_on(board)
        backup = board.saves()
        assert parse(backup) == (evening.saves(), log.SOUND)
        assert evening.remote.shell.store.size() > 0.85 * CAPACITY
        board.restore(b"")
        assert board.saves() == b""
        board.restore(backup)
        assert board.saves() == backup
