"""The long evening: no MemoryError, and the simulator's frames, on a heap that is never rested."""

import warnings

import pytest

from benchmarks.added_games import COUNT
from benchmarks.evening import SEED, Evening, borrowed_saves
from firmware.saves import log
from firmware.saves.parser import parse
from firmware.saves.store import CAPACITY


@pytest.mark.exhaustive
def test_a_long_evening_and_then_a_backup_and_a_restore(board, pytestconfig):
    evening = Evening(board, pytestconfig.getoption("--seed") or SEED)
    if len(evening.added) < COUNT:
        warnings.warn("for the whole evening, see python -m benchmarks.added_games", stacklevel=1)
    with borrowed_saves(board, board.saves()):
        evening.play_on(board)
        backup = board.saves()
        assert parse(backup) == (evening.saves(), log.SOUND)
        assert evening.remote.shell.store.size() > 0.85 * CAPACITY
        board.restore(b"")
        assert board.saves() == b""
        board.restore(backup)
        assert board.saves() == backup
