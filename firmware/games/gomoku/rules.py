"""Five or more in a line."""

from firmware.games.rows import Rows

SMALLEST = 5
SIZE = 20


class Gomoku(Rows):
    """The setup is empty for the full board, or a width and a height."""

    def __init__(self, setup: bytes = b"") -> None:
        size = setup or bytes((SIZE, SIZE))
        if len(size) != 2 or min(size) < SMALLEST or max(size) > SIZE:
            raise ValueError(f"each side of the board is {SMALLEST} to {SIZE} cells")
        super().__init__(size[0], size[1], 5)
