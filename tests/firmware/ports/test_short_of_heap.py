"""The long evening as a MatrixPortal M4 spends it, on the compiled files on MicroPython."""

import pytest

from benchmarks.added_games import write_games
from benchmarks.evening import Evening, first_saves
from boards.profile import DEFAULT, load_profile
from dotcade.link import connect
from firmware.memory.heap import SHORT
from firmware.saves import log
from firmware.saves.parser import parse
from tests import needs
from tests.processes import EVENING_HEAP_KB, lay_out_drive, stand_in


@pytest.mark.exhaustive
def test_the_evening_with_a_restart_after_each_game(tmp_path):
    needs.program("micropython")
    profile = load_profile(DEFAULT)
    drive = lay_out_drive(profile, write_games(profile, tmp_path), tmp_path / "drive")
    with (
        stand_in(drive=drive, heap_kb=EVENING_HEAP_KB, heap_size=SHORT) as process,
        connect(process.url) as board,
    ):
        evening = Evening(board)
        assert evening.steps.count(("restart",)) >= len(board.games)
        board.restore(first_saves())
        evening.play_on(board)
        assert parse(board.saves()) == (evening.saves(), log.SOUND)
