"""Where gomoku's puzzles are, and who defends them. dotcade.engines.gomoku_puzzles makes them."""

from __future__ import annotations

from firmware.data import folder_of
from firmware.memory.modules import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.puzzle_session import Defender

PATH = folder_of(__file__) + "/puzzles.bin"


def defender() -> Defender:
    return load("firmware.games.gomoku.defender").GomokuDefender()
