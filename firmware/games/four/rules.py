"""Four in a line on a 5x5 board, with no gravity."""

from firmware.games.rows import Rows
from firmware.memory.modules import load

SIZE = 5


class Four(Rows):
    """The setup is empty, or a starting position: 25 cells row by row, then the side to move."""

    def __init__(self, setup: bytes = b"") -> None:
        super().__init__(SIZE, SIZE, 4)
        if setup:
            load("firmware.games.rows_position").arrange(self, setup[:-1], setup[-1])
