"""The positions that a match starts from, each a list of cells in move order."""

import random
import re
from pathlib import Path

from dotcade.engines.protocol import empty_board, free_cell
from dotcade.errors import UserError
from firmware.games.gomoku.rules import FREESTYLE

LARGEST_FILE = 1 << 20
RANDOM_STONES = 3


def read_openings(path: Path, game: str, size: int, rule: str = FREESTYLE) -> list[list[int]]:
    """One opening a line, as 0-based `x,y` stones with blanks between; `#` starts a comment."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(LARGEST_FILE + 1)
    if len(text) > LARGEST_FILE:
        raise UserError(f"{path} is above 1 MB; give a shorter list of openings")
    if "\0" in text:
        raise UserError(f"{path} is not UTF-8 text (UTF-16, perhaps); save it as UTF-8")
    openings = []
    for number, line in enumerate(text.split("\n"), 1):
        board = empty_board(game, size, size, rule)
        try:
            for stone in re.sub(r" ?, ?", ",", " ".join(line.partition("#")[0].split())).split():
                board.play(free_cell(board, stone))
                if board.result:
                    raise ValueError("this opening ends the game")
        except ValueError as error:
            raise UserError(
                f"{path}, line {number}: {error}; list stones as x,y from 0 to {size - 1}"
            ) from None
        if board.moves:
            openings.append(list(board.moves))
    if not openings:
        raise UserError(f"{path} holds no opening; write one a line, such as 9,9 10,10")
    return openings


def random_openings(count: int, game: str, size: int, seed: int) -> list[list[int]]:
    """A few stones near the middle; none in four-in-a-row, where two can decide the game."""
    chance = random.Random(seed)
    return [random_opening(chance, size, size) if game == "gomoku" else [] for _ in range(count)]


def random_opening(chance: random.Random, width: int, height: int) -> list[int]:
    def middle(side: int) -> range:
        return range(max(side // 2 - 3, 0), min(side // 2 + 4, side))

    cells = [y * width + x for y in middle(height) for x in middle(width)]
    return chance.sample(cells, RANDOM_STONES)
